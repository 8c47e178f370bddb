//! The syntax tree.
//!
//! As in Jason, formulas are terms. Code may recurse over a tree from the parser, which nests
//! at most [`MAX_NESTING`](crate::MAX_NESTING) brackets or operators deep. Lists, bodies and chains
//! of `&`, `|` and `elif` are flat.

use diagnostic::Span;
pub use smol_str::SmolStr as Name;

/// One top-level part of a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// A belief, rule, goal or plan.
    Clause(Clause),
    /// `{include("a.asl")}` or `{begin dg(g)} … {end}`.
    Directive(Directive),
}

/// What a program consists of once its directives are carried out.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// `likes(bob).`
    Belief(Literal),
    /// `happy(X) :- likes(X).`
    Rule(Rule),
    /// `!start.`
    Goal(Literal),
    /// `+!start : ready <- go.`
    Plan(Box<Plan>),
}

/// An instruction to the loader.
#[derive(Clone, Debug, PartialEq)]
pub struct Directive {
    /// Its name and arguments.
    pub call: Literal,
    /// What stands between `{begin …}` and `{end}`, in that form.
    pub block: Option<Vec<Item>>,
}

/// `head :- body`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// What it concludes.
    pub head: Literal,
    /// The formula that must hold.
    pub body: Term,
    /// All of it.
    pub span: Span,
}

/// `@label trigger : context <: goal_condition <- body. { sub_plans }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// A name with annotations; in a plan term also a variable. `@[atomic]` has an empty name.
    pub label: Option<Literal>,
    /// The event that it handles.
    pub trigger: Trigger,
    /// When it applies.
    pub context: Option<Term>,
    /// When its goal ends.
    pub goal_condition: Option<Term>,
    /// What it does. A leading `true` is left out, as Jason does.
    pub body: Body,
    /// Plans that exist while its goal lasts.
    pub sub_plans: Vec<Plan>,
    /// From the label to the full stop.
    pub span: Span,
}

/// `+!goal`, `-belief` and the like.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// `+`, `-` or `^`.
    pub operator: TriggerOperator,
    /// `!`, `?` or neither.
    pub kind: TriggerKind,
    /// The belief or goal.
    pub literal: Literal,
    /// All of it.
    pub span: Span,
}

/// What happened to a belief or goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TriggerOperator {
    /// `+`
    Add,
    /// `-`
    Delete,
    /// `^`
    GoalState,
}

/// What an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TriggerKind {
    /// No mark.
    Belief,
    /// `!`
    Achieve,
    /// `?`
    Test,
}

/// Steps in order. A body in parentheses is spliced into the one around it.
pub type Body = Vec<Step>;

/// One step of a body.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// All of it, blocks included.
    pub span: Span,
}

/// The kinds of step.
#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    /// A term after a prefix, or alone.
    Simple(StepOperator, Term),
    /// `if (…) {…} elif (…) {…} else {…}`.
    If {
        /// The `if` and each `elif`; never empty.
        branches: Vec<Guarded>,
        /// The `else`; empty if there is none.
        otherwise: Body,
    },
    /// `for (…) {…}`.
    For(Guarded),
    /// `while (…) {…}`.
    While(Guarded),
    /// Two or more branches joined by `|&|` or `|||`.
    Fork(Join, Vec<Body>),
}

/// What a simple step does with its term.
///
/// The term is meant to be a literal or variable, except where stated, but like Jason the parser
/// refuses only a number or string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepOperator {
    /// No prefix: an environment action, a variable to run, or `true` or `false`. As in Jason,
    /// a bare `a & b` or `not a` counts too.
    Action,
    /// No prefix, and a dotted name. `+{plan}` and `-{plan}` become `.add_plan` and `.remove_plan`.
    InternalAction,
    /// No prefix, and a relation.
    Constraint,
    /// `!`
    Achieve,
    /// `!!`
    AchieveNewFocus,
    /// `?`, before any formula.
    Test,
    /// `+` or `+<`; also before a rule term.
    Add,
    /// `++`
    AddNewFocus,
    /// `+>`; also before a rule term.
    AddLast,
    /// `-`; also before a rule term.
    Delete,
    /// `--`
    DeleteNewFocus,
    /// `-+`
    Replace,
}

/// A condition and the block under it.
#[derive(Clone, Debug, PartialEq)]
pub struct Guarded {
    /// The formula in parentheses.
    pub condition: Term,
    /// The steps in braces.
    pub body: Body,
}

/// When a fork is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    /// `|&|`: when all branches are.
    All,
    /// `|||`: when the first one is.
    First,
}

/// A term or formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// What it is.
    pub kind: TermKind,
    /// All of it.
    pub span: Span,
}

/// The kinds of term.
#[derive(Clone, Debug, PartialEq)]
pub enum TermKind {
    /// A number; a minus sign before it is folded in.
    Number(f64),
    /// A string, with `\n` and `\"` decoded.
    String(Name),
    /// A variable with no namespace, `~` or annotations. See [`is_anonymous`].
    Variable(Name),
    /// An atom, structure, internal action or function call; `true` and `false` too.
    Literal(Box<Literal>),
    /// `[a, b | T]`.
    List(List),
    /// Unary `-`. A unary `+` leaves no trace.
    Negate(Box<Term>),
    /// `left + right` and the like. The operands are numbers, variables, arithmetic, or dotted
    /// names, which may or may not turn out to be functions.
    Arithmetic(ArithmeticOperator, Box<Term>, Box<Term>),
    /// `left < right` and the like.
    Relation(RelationOperator, Box<Term>, Box<Term>),
    /// `not formula`.
    Not(Box<Term>),
    /// Two or more formulas joined by `&`, which groups to the right.
    And(Vec<Term>),
    /// Two or more formulas joined by `|`, which groups to the right.
    Or(Vec<Term>),
    /// `{+!goal}`. Jason reads `{+belief}` as a body.
    Trigger(Box<Trigger>),
    /// `{a; !b}` or `{}`.
    Body(Body),
    /// `{@label +!goal : context <- body}`.
    Plan(Box<Plan>),
    /// `{head :- body}`.
    Rule(Box<Rule>),
}

/// `namespace::~functor(arguments)[annotations]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    /// The prefix. In a loaded program `None` is the default namespace.
    pub namespace: Option<Namespace>,
    /// Whether `~` stands before it.
    pub negated: bool,
    /// Its name, or the variable that stands for it.
    pub functor: Functor,
    /// Empty after a variable.
    pub arguments: Vec<Term>,
    /// In the order written; empty if there are none.
    pub annotations: List,
    /// All of it.
    pub span: Span,
}

/// The head of a literal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Functor {
    /// `p`, `.print`, `math.abs`, or `'any text'` with its quotes.
    Atom(Name),
    /// As in `+!Goal`, `~X` or `X[source(S)]`.
    Variable(Name),
}

/// What stands before `::`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// `name::`. Loading turns a bare `::` and `this_ns::` into the namespace that they mean.
    Atom(Name),
    /// `NS::`
    Variable(Name),
}

/// The inside of `[…]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// What stands before `|`, and the items of a list after it.
    pub items: Vec<Term>,
    /// The variable after `|`.
    pub tail: Option<Box<Term>>,
}

/// The binary operators on numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArithmeticOperator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `div`
    IntegerDivide,
    /// `mod`
    Modulo,
    /// `**`
    Power,
}

/// The relations between terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RelationOperator {
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `\==`
    NotEqual,
    /// `=`
    Unify,
    /// `=..`
    Decompose,
}

/// Whether each occurrence of this variable is a new one: `_` and `_Name`, but not `_12`.
pub fn is_anonymous(variable: &str) -> bool {
    variable.strip_prefix('_').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

impl Literal {
    /// `name(arguments)` with nothing around it.
    pub fn new(name: impl Into<Name>, arguments: Vec<Term>, span: Span) -> Self {
        Self {
            namespace: None,
            negated: false,
            functor: Functor::Atom(name.into()),
            arguments,
            annotations: List::default(),
            span,
        }
    }

    /// A variable with nothing around it.
    pub fn variable(name: Name, span: Span) -> Self {
        Self { functor: Functor::Variable(name), ..Self::new("", Vec::new(), span) }
    }

    /// Its name, unless a variable stands for it.
    pub fn name(&self) -> Option<&str> {
        match &self.functor {
            Functor::Atom(name) => Some(name),
            Functor::Variable(_) => None,
        }
    }

    /// Whether its name is that of an internal action or function, like `.print` or `math.abs`.
    pub fn is_dotted(&self) -> bool {
        self.name().is_some_and(|name| !name.starts_with('\'') && name.contains('.'))
    }

    /// Whether it is a bare functor, with no namespace, `~`, arguments or annotations.
    pub fn is_bare(&self) -> bool {
        self.namespace.is_none()
            && !self.negated
            && self.arguments.is_empty()
            && self.annotations.is_empty()
    }
}

impl From<Literal> for Term {
    fn from(literal: Literal) -> Self {
        let span = literal.span;
        match &literal.functor {
            Functor::Variable(name) if literal.is_bare() => {
                Self { kind: TermKind::Variable(name.clone()), span }
            }
            _ => Self { kind: TermKind::Literal(Box::new(literal)), span },
        }
    }
}

impl Term {
    /// The literal that it is, if it is one.
    pub fn as_literal(&self) -> Option<&Literal> {
        match &self.kind {
            TermKind::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    /// Its text, if it is a string.
    pub fn as_string(&self) -> Option<&str> {
        match &self.kind {
            TermKind::String(text) => Some(text),
            _ => None,
        }
    }

    /// Its name, if it is a plain atom.
    pub fn as_atom(&self) -> Option<&str> {
        self.as_literal().filter(|literal| literal.is_bare())?.name()
    }
}

impl List {
    /// Whether it is `[]`.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.tail.is_none()
    }
}
