//! Random programs that end, and whose output does not depend on timing.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// A belief, rule or goal if it has no steps, else a plan.
#[derive(Clone)]
pub struct Clause {
    pub head: String,
    pub steps: Vec<String>,
}

pub fn source_of(program: &[Clause]) -> String {
    let line = |Clause { head, steps }: &Clause| match steps.is_empty() {
        true => format!("{head}.\n"),
        false => format!("{head} <- {}.\n", steps.join("; ")),
    };
    program.iter().map(line).collect()
}

/// In a template, `%` and a letter stand for one of that letter's choices. The first `leaves` of
/// them are the only ones taken deep inside a term.
const GRAMMAR: &[(char, usize, &[&str])] = &[
    ('v', 3, &["X", "Y", "Z"]),
    ('a', 3, &["a", "b", "c"]),
    ('i', 4, &["0", "1", "2", "3"]),
    (
        'n',
        6,
        &[
            "%i",
            "%i",
            "-1",
            "2.5",
            "7",
            "1e7",
            "(%n + %n)",
            "(%n - %n)",
            "(%n * %n)",
            "(%n / %n)",
            "(%n mod %n)",
            "(%n div 2)",
            "(%n ** %i)",
            "math.abs(%n)",
            "math.round(%n)",
            "math.floor(%n)",
            "math.max(%n,%n)",
            "math.sum([%n,%n])",
            "math.median([%n,%i,%i])",
            ".length(%l)",
        ],
    ),
    ('s', 5, &["\"\"", "\"a\"", "\"ab\"", "\"a b\"", "\"abab\""]),
    (
        'g',
        4,
        &[
            "%a",
            "%a",
            "%i",
            "%s",
            "%n",
            "f(%g)",
            "g(%g,%g)",
            "%l",
            "~%a",
            "%a[%a]",
            "f(%g)[%a,w(%i)]",
        ],
    ),
    ('l', 2, &["[]", "[%a,%i]", "[%g]", "[%g,%g]", "[%g,%g,%g]", "[%i,%i,%i,%i]", "[%a,%a,%a]"]),
    (
        't',
        3,
        &[
            "%v",
            "%a",
            "_",
            "%g",
            "f(%t)",
            "g(%t,%t)",
            "[%t,%t]",
            "[%t|_]",
            "f(%t)[%a]",
            "f(%t)[w(%t)]",
        ],
    ),
    ('r', 6, &["<", "<=", ">", ">=", "==", "\\=="]),
    // Steps on terms. Without `?(…)`, Jason takes a leading `-` for the removal of a belief.
    (
        'T',
        0,
        &[
            "?(%t = %g)",
            "?(%g = %t)",
            "X = %g",
            "Y = %n",
            "?(%g %r %g)",
            "?(%n %r %n)",
            "f(%g,%g)[%a] =.. X",
            "Z =.. [%a,%l,[%a]]",
            ".sort(%l,X)",
            ".reverse(%l,Y)",
            ".concat(%l,%l,Z)",
            ".concat(%s,%g,X)",
            ".nth(%i,%l,Y)",
            ".delete(%i,%l,Z)",
            ".delete(%a,%l,X)",
            ".delete(%i,%i,%l,Y)",
            ".delete(%i,%s,Z)",
            ".union(%l,%l,X)",
            ".intersection(%l,%l,Y)",
            ".difference(%l,%l,Z)",
            ".min(%l,X)",
            ".max(%l,Y)",
            ".length(%g,Z)",
            ".findall(V,%B,X)",
            ".findall(V,%B,Y)",
            ".count(%B,Z)",
            ".term2string(%g,X)",
            ".upper_case(%g,Y)",
            ".replace(%s,\"a|b \",%s,Z)",
            ".substring(%s,X,%i)",
            ".add_annot(%g,%a,Y)",
            ".add_nested_source(%g,%a,Z)",
            ".empty(%g)",
            ".ground(%t)",
            ".atom(%g)",
            ".literal(%g)",
            ".set.add_all(S,%l); .set.remove(S,%g); .set.to_list(S,X)",
            ".eval(Y,%g %r %g)",
            ".map.put(M,%a,%g); .map.get(M,%a,Z,none)",
            ".setof(V,.member(V,%l),X)",
            ".queue.create(Q); .queue.add_all(Q,%l); .queue.remove(Q,Y)",
        ],
    ),
    // Queries that backtrack.
    (
        'B',
        0,
        &[
            ".member(V,%l)",
            ".member(f(V),%l)",
            ".member(%a,%l) & V = 1",
            ".nth(V,%l,%t)",
            ".prefix(V,%l)",
            ".suffix(V,%l)",
            ".sublist(V,%l)",
            ".prefix(V,%s)",
            ".suffix(V,%s)",
            ".substring(%s,%s,V)",
            ".range(V,%i,%i)",
            ".range(V,3,%i,-2)",
            ".type(%l,V)",
        ],
    ),
    // Facts, patterns and formulas.
    (
        'f',
        0,
        &[
            "p(%i)",
            "p(%i)",
            "q(%a,%i)",
            "p(%i)[%a]",
            "p(%i)[w(%i)]",
            "~p(%i)",
            "r",
            "p(%i)[source(%a)]",
            "n::p(%i)",
        ],
    ),
    (
        'p',
        0,
        &[
            "%f",
            "p(%v)",
            "q(%v,%i)",
            "q(_,%v)",
            "p(%v)[%a]",
            "p(_)[w(%v)]",
            "p(%v)[source(self)]",
            "~p(%v)",
        ],
    ),
    ('F', 2, &["%p", "d(%v)", "%p", "not %p", "%F & %F", "(%F | %F)", "p(%v) & %i < 2", "true"]),
    // Steps on beliefs.
    (
        'K',
        0,
        &[
            "+%f",
            "+%f",
            "-%p",
            "-%f",
            "-+%f",
            "++%f",
            "--%p",
            "+>%f",
            "?p(%v)",
            "?q(%v,%i)",
            "?(true & %F)",
            ".abolish(%p)",
            ".asserta(%f)",
            ".assertz(%f)",
            "%P",
            "%D",
            ".findall([X,Y],%F,L%i)",
            ".send(self,tell,%f)",
            ".send(self,untell,%f)",
            ".send(self,askOne,p(_),Z)",
            ".send(self,askAll,p(_),Z)",
            ".send(self,signal,%f)",
        ],
    ),
    ('P', 0, &[".print(\"= %# \",[X,Y,Z])"]),
    (
        'D',
        0,
        &[
            ".findall(p(V)[A],p(V)[A],D%#); .print(\"= \",D%@)",
            "for (q(V,W)) { .print(\"= \",V,W) }",
        ],
    ),
    // Steps in a fork. Jason mishandles loops, failures and further forks there.
    ('S', 0, &["%P", "+%f", "--%p", "!!%G", "if (%F) { %P } else { %P; %P }"]),
    // Steps of control.
    (
        'C',
        4,
        &[
            "%P",
            "%P",
            "!%G",
            "%K",
            "%P",
            "!%G",
            "!!%G",
            "if (%F) { %C } else { %C; %P }",
            "if (%F) { %C }",
            "for (.range(I,1,2)) { %C }",
            "for (%p) { %P }",
            "(%P; %S) |&| (%P; %S; %P)",
            "!!race(%i)",
            ".fail",
            "%i < %i",
            "%v = %i",
            "%I",
            "%I",
        ],
    ),
    (
        'I',
        0,
        &[
            ".drop_intention(%H)",
            ".drop_desire(%H)",
            ".succeed_goal(%H)",
            ".suspend(%H)",
            ".resume(%H)",
            ".findall(G,.intend(G),G%#); .length(G%@,N%@); .print(\"= \",N%@)",
            "if (.desire(%H)) { %P }",
            ".send(self,achieve,%G)",
            ".drop_all_events",
            ".drop_event(%H)",
        ],
    ),
    ('H', 0, &["g%i(_)"]),
];

/// Goals `g0` to `g3`; each posts only later ones, so that every program ends.
const GOALS: u32 = 4;

pub struct Generator {
    random: ChaCha8Rng,
    serial: u32,
    first_allowed_goal: u32,
}

impl Generator {
    pub fn program(seed: u64) -> Vec<Clause> {
        let mut generator =
            Self { random: ChaCha8Rng::seed_from_u64(seed), serial: 0, first_allowed_goal: 0 };
        match seed % 3 {
            0 => generator.on_terms(),
            1 => generator.with_plans("%K"),
            _ => generator.with_plans("%C"),
        }
    }

    fn on_terms(&mut self) -> Vec<Clause> {
        let goals: Vec<_> = (0..12).map(|number| format!("!t({number})")).collect();
        let mut program =
            vec![self.clause("!main", &[]), Clause { head: "+!main".into(), steps: goals }];
        program.extend((0..12).map(|number| self.clause(&format!("+!t({number})"), &["%T", "%P"])));
        program.push(self.clause("-!t(N)", &[".print(\"= failed \",N)"]));
        program
    }

    fn with_plans(&mut self, step: &str) -> Vec<Clause> {
        let mut program: Vec<_> = (0..4).map(|_| self.clause("%f", &[])).collect();
        program.push(self.clause("d(X) :- %p & (p(X) | q(_,X))", &[]));
        program.extend([self.clause("!g0(%i)", &[]), self.clause("!g%i(%i)", &[])]);
        for goal in 0..GOALS {
            self.first_allowed_goal = goal + 1;
            // In Jason a goal with no plan lets another intention into an atomic one.
            let is_atomic = self.random.random_ratio(1, 4) && step != "%C";
            let label = if is_atomic { "@l%#[atomic] " } else { "" };
            program.push(self.clause(&format!("+!g{goal}(X) : %F"), &[step, step, "%P"]));
            program.push(self.clause(&format!("{label}+!g{goal}(X)"), &[step, step, step, "%P"]));
            if self.random.random_ratio(2, 3) {
                program.push(self.clause(&format!("-!g{goal}(X)[error(Y)]"), &["%P"]));
            }
        }
        // In Jason an intention that has been through `|||` handles no more failures.
        self.first_allowed_goal = GOALS;
        program.push(self.clause("+!race(X)", &["(%P; %S; %P) ||| (%P; %S)", "%P"]));
        for head in ["+p(X)[source(Y)]", "-p(X)", "+q(X,Y) : %F", "-q(X,Y)", "+?p(X)"] {
            if self.random.random_ratio(1, 2) {
                program.push(self.clause(head, &["%P"]));
            }
        }
        // The states of goals that fork, are atomic or drop themselves are known to differ.
        if ["|&|", "atomic", ".drop_"].iter().all(|step| !source_of(&program).contains(step)) {
            program.push(self.clause("^!g%i(X)[state(Y)]", &["%P"]));
        }
        program
    }

    fn clause(&mut self, head: &str, steps: &[&str]) -> Clause {
        Clause {
            head: self.fill(head, 0),
            steps: steps.iter().map(|step| self.fill(step, 0)).collect(),
        }
    }

    /// Besides the grammar's letters: `%#` is a new number, `%@` the last one, and `%G` a goal.
    fn fill(&mut self, template: &str, depth: usize) -> String {
        let mut parts = template.split('%');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (letter, rest) = part.split_at(1);
            self.serial += u32::from(letter == "#");
            text += &match letter {
                "#" | "@" => self.serial.to_string(),
                "G" => {
                    let goal = self.random.random_range(self.first_allowed_goal..=GOALS);
                    self.fill(&format!("g{goal}(%i)"), depth)
                }
                _ => {
                    let (_, leaves, choices) =
                        GRAMMAR.iter().find(|rule| letter.starts_with(rule.0)).unwrap();
                    let count = if depth >= 3 && *leaves > 0 { *leaves } else { choices.len() };
                    let choice = choices[self.random.random_range(0..count)];
                    self.fill(choice, depth + 1)
                }
            };
            text += rest;
        }
        text
    }
}
