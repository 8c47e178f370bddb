//! A compiled program, which any number of agents share.

use std::rc::Rc;

use agentspeak_syntax::ast::{self, Clause};
use diagnostic::{Diagnostic, Diagnostics, Source};

use super::formula::has_function;
use super::vocabulary::Vocabulary;
use super::{
    BUILT_IN_FILES, Compiler, Emitter, Functions, Librarian, Lowering, NoFiles, within_limits,
};
use crate::code::{Plan, Rule};
use crate::library::Library;
use crate::term::Kind;
use crate::{Functor, Symbol, Term};

thread_local! {
    static KQML_PLANS: Library = {
        let source = Source::new(BUILT_IN_FILES[0].0, BUILT_IN_FILES[0].1);
        let (loaded, found) = agentspeak_syntax::Loader::new(&NoFiles).load(&source);
        let (mut library, mut errors) = (Library::default(), found.0);
        Clauses::compile(&loaded, &Functions::default(), &mut library, &mut errors);
        assert!(errors.is_empty(), "the built-in plans must compile: {errors:?}");
        library
    };
}

/// A fact or rule that an agent starts with.
#[derive(Clone)]
pub(crate) enum Knowledge {
    Fact(Term),
    Rule(Rc<Rule>),
}

/// What a program has besides its plans.
#[derive(Default)]
pub(crate) struct Clauses {
    pub knowledge: Vec<Knowledge>,
    pub goals: Vec<Term>,
}

impl Clauses {
    /// Adds the plans to `library`, and gives the rest.
    pub fn compile(
        loaded: &agentspeak_syntax::Program,
        functions: &Functions,
        library: &mut Library,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut clauses = Self::default();
        let mut plans = Vec::new();
        for (source, clause) in &loaded.clauses {
            let mut lowering = Lowering::new(source, functions);
            let (term, span) = match clause {
                Clause::Plan(plan) => {
                    plans.push((source, &**plan));
                    continue;
                }
                Clause::Belief(literal) | Clause::Goal(literal) => {
                    (lowering.literal(literal), literal.span)
                }
                Clause::Rule(rule) => (lowering.rule(rule), rule.span),
            };
            let added = within_limits(term, source, span).and_then(|term| {
                let head =
                    if term.kind() == Some(Kind::Rule) { &term.arguments()[0] } else { &term };
                if !head.is_literal() {
                    return Err(Diagnostic::error(format!("`{head}` cannot be a belief or goal"))
                        .at(source, span));
                }
                if matches!(clause, Clause::Goal(_)) {
                    clauses.goals.push(term);
                } else if term.is_literal()
                    && (term.is_ground() || (has_function(&term) && term.variable_count() == 0))
                {
                    clauses.knowledge.push(Knowledge::Fact(term.with_default_source()));
                } else {
                    let term = if term.is_literal() {
                        Term::compound(Kind::Rule, [term, Term::TRUE])
                    } else {
                        term
                    };
                    let (rule, mut found) = Emitter::rule(functions, term, &source.locate(span));
                    errors.append(&mut found);
                    clauses.knowledge.push(Knowledge::Rule(Rc::new(rule)));
                }
                Ok(())
            });
            errors.extend(added.err());
        }
        if clauses.orders_by_priority() {
            plans.sort_by(|(_, first), (_, second)| priority(second).total_cmp(&priority(first)));
        }
        let mut librarian = Librarian { functions, library, errors };
        for (source, plan) in plans {
            librarian.add_written(source, plan);
        }
        clauses
    }

    /// Whether the program holds the belief that `$fraglog/priority.asl` brings.
    fn orders_by_priority(&self) -> bool {
        let setting =
            Functor::new("plans_ordered_by_priority", 0).in_namespace(Symbol::new("fraglog"));
        self.knowledge
            .iter()
            .any(|known| matches!(known, Knowledge::Fact(fact) if fact.functor() == Some(setting)))
    }
}

fn priority(plan: &ast::Plan) -> f64 {
    let annotations = plan.label.iter().flat_map(|label| &label.annotations.items);
    let named = annotations
        .filter_map(ast::Term::as_literal)
        .find(|literal| literal.name() == Some("priority"));
    match named.map(|literal| &literal.arguments[..]) {
        Some([ast::Term { kind: ast::TermKind::Number(priority), .. }]) => *priority + 0.0,
        _ => 0.0,
    }
}

/// A compiled program. A clone shares it, and so does each agent until it changes its plans.
#[derive(Clone)]
pub struct Program(pub(crate) Rc<Compiled>);

pub(crate) struct Compiled {
    pub library: Rc<Library>,
    pub clauses: Clauses,
    pub functions: Rc<Functions>,
    pub compiler: Compiler,
    sources: Vec<Source>,
    vocabulary: std::cell::OnceCell<Vocabulary>,
}

impl Program {
    /// Compiles a program that includes no files but the built-in ones.
    ///
    /// # Errors
    /// With everything that is wrong in it.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostics> {
        Compiler::default().compile(&Source::new(name, text), &NoFiles)
    }

    pub(super) fn new(
        compiler: &Compiler,
        loaded: &agentspeak_syntax::Program,
        main: Option<&Source>,
        mut found: Diagnostics,
    ) -> Result<Self, Diagnostics> {
        let declared = compiler.host_functions.iter().map(|&functor| (functor, None)).collect();
        let mut functions = Rc::new(Functions { declared });
        functions.declare(&loaded.functions);
        let mut library = Library::default();
        let clauses = Clauses::compile(loaded, &functions, &mut library, &mut found.0);
        if found.has_errors() {
            return Err(found);
        }
        KQML_PLANS.with(|built_in| {
            for listing in built_in.listings() {
                if library.plan(&listing.label).is_none() {
                    library.add(Rc::clone(&listing.plan), false);
                }
            }
        });
        let mut sources = Vec::from_iter(main.cloned());
        for (source, _) in &loaded.clauses {
            if sources.iter().rev().all(|known| known != source) {
                sources.push(source.clone());
            }
        }
        let (library, compiler, vocabulary) =
            (Rc::new(library), compiler.clone(), Default::default());
        Ok(Self(Rc::new(Compiled { library, clauses, functions, compiler, sources, vocabulary })))
    }

    /// The main file, and then the others that its clauses come from.
    pub fn sources(&self) -> &[Source] {
        &self.0.sources
    }

    /// Its plans in order, without the built-in ones for messages.
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.0.library.own_plans()
    }

    /// Whether a literal with this functor occurs anywhere in it.
    pub fn mentions(&self, functor: Functor) -> bool {
        self.vocabulary().functors.contains(&functor.in_namespace(Symbol::DEFAULT))
    }

    /// Whether a belief with this functor could make a difference to it. If not, the host need
    /// not compute the percept, unless another agent may ask for it.
    pub fn may_observe(&self, functor: Functor) -> bool {
        self.vocabulary().is_open || self.mentions(functor)
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.0.vocabulary.get_or_init(|| Vocabulary::of(&self.0.library, &self.0.clauses))
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Program").field(&self.sources()).finish()
    }
}
