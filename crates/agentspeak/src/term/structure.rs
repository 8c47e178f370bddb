//! Terms with a functor and parts.

use std::fmt;
use std::rc::Rc;

use agentspeak_syntax::ast::{ArithmeticOperator, RelationOperator, StepOperator};
use diagnostic::{Location, Span};
use smallvec::SmallVec;

use super::{EventKind, Summary, Term};
use crate::{Symbol, memory};

pub(crate) type Arguments = SmallVec<Term, 4>;

/// What the literals of one predicate share: `namespace::~name/arity`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Functor {
    name: Symbol,
    namespace: Symbol,
    /// Twice the arity, plus one for `~`.
    shape: u32,
}

impl Functor {
    /// `name/arity` in the default namespace.
    #[inline]
    pub fn new(name: impl Into<Symbol>, arity: usize) -> Self {
        Self { name: name.into(), namespace: Symbol::DEFAULT, shape: (arity as u32) << 1 }
    }

    /// Its name.
    #[inline]
    pub fn name(self) -> Symbol {
        self.name
    }

    /// Its namespace.
    #[inline]
    pub fn namespace(self) -> Symbol {
        self.namespace
    }

    /// How many arguments it takes.
    #[inline]
    pub fn arity(self) -> usize {
        (self.shape >> 1) as usize
    }

    /// Whether it has a `~`.
    #[inline]
    pub fn is_negated(self) -> bool {
        self.shape & 1 == 1
    }

    /// The same in another namespace.
    pub fn in_namespace(self, namespace: Symbol) -> Self {
        Self { namespace, ..self }
    }

    /// The same with or without `~`.
    pub fn negated(self, negated: bool) -> Self {
        Self { shape: self.shape & !1 | u32::from(negated), ..self }
    }

    #[inline]
    pub(crate) fn with_arity(self, arity: usize) -> Self {
        Self { shape: (arity as u32) << 1 | self.shape & 1, ..self }
    }
}

impl std::hash::Hash for Functor {
    /// Leaves out the namespace, which seldom tells functors apart.
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.name.number()) << 32 | u64::from(self.shape));
    }
}

impl fmt::Display for Functor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace != Symbol::DEFAULT {
            write!(f, "{}::", self.namespace)?;
        }
        write!(f, "{}{}/{}", if self.is_negated() { "~" } else { "" }, self.name, self.arity())
    }
}

impl fmt::Debug for Functor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a [`Structure`] stands for, and so what its arguments are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A belief, goal, action or internal action.
    Literal,
    /// `NS::~X[a]` while a variable stands for the namespace or the literal. Its arguments are
    /// the namespace, or `[]` for none, and the literal.
    Decorated,
    /// Two operands, of which one has no value yet.
    Arithmetic(ArithmeticOperator),
    /// Unary minus before an operand with no value yet.
    Negate,
    /// A standard function that depends only on its arguments, with its place in their table.
    Math(u8),
    /// A function that needs the agent or the host.
    Function,
    /// Two operands.
    Relation(RelationOperator),
    /// One formula.
    Not,
    /// Two formulas.
    And,
    /// Two formulas.
    Or,
    /// The literal.
    Trigger(EventKind),
    /// Its steps.
    Body {
        /// Whether it was written as a term, and so prints in braces.
        braces: bool,
    },
    /// The term after the prefix.
    Step(StepOperator),
    /// Label (or `noLabel`), trigger, context and body.
    Plan,
    /// Head and body.
    Rule,
}

impl Kind {
    /// Whether bindings can turn it into another kind of term.
    #[inline]
    pub(crate) fn is_pending(self) -> bool {
        matches!(self, Self::Decorated | Self::Arithmetic(_) | Self::Negate | Self::Math(_))
    }

    fn symbol(self) -> Symbol {
        use {ArithmeticOperator as A, RelationOperator as R, StepOperator as S};
        match self {
            Self::Literal | Self::Math(_) | Self::Function => Symbol::NONE,
            Self::Decorated => Symbol::DECORATED,
            Self::Arithmetic(A::Add) | Self::Step(S::Add) => Symbol::PLUS,
            Self::Arithmetic(A::Subtract) | Self::Negate | Self::Step(S::Delete) => Symbol::MINUS,
            Self::Arithmetic(A::Multiply) => Symbol::TIMES,
            Self::Arithmetic(A::Divide) => Symbol::DIVIDE,
            Self::Arithmetic(A::IntegerDivide) => Symbol::DIV,
            Self::Arithmetic(A::Modulo) => Symbol::MOD,
            Self::Arithmetic(A::Power) => Symbol::POWER,
            Self::Relation(R::Less) => Symbol::LESS,
            Self::Relation(R::LessOrEqual) => Symbol::LESS_OR_EQUAL,
            Self::Relation(R::Greater) => Symbol::GREATER,
            Self::Relation(R::GreaterOrEqual) => Symbol::GREATER_OR_EQUAL,
            Self::Relation(R::Equal) => Symbol::EQUAL,
            Self::Relation(R::NotEqual) => Symbol::NOT_EQUAL,
            Self::Relation(R::Unify) => Symbol::UNIFY,
            Self::Relation(R::Decompose) => Symbol::DECOMPOSE,
            Self::Not => Symbol::NOT,
            Self::And => Symbol::AND,
            Self::Or => Symbol::OR,
            Self::Trigger(kind) => kind.symbol(),
            Self::Body { .. } => Symbol::BODY,
            Self::Step(S::Action | S::InternalAction | S::Constraint) => Symbol::NONE,
            Self::Step(S::Achieve) => Symbol::BANG,
            Self::Step(S::AchieveNewFocus) => Symbol::BANG_BANG,
            Self::Step(S::Test) => Symbol::QUERY,
            Self::Step(S::AddNewFocus) => Symbol::PLUS_PLUS,
            Self::Step(S::AddLast) => Symbol::PLUS_LAST,
            Self::Step(S::DeleteNewFocus) => Symbol::MINUS_MINUS,
            Self::Step(S::Replace) => Symbol::REPLACE,
            Self::Plan => Symbol::PLAN,
            Self::Rule => Symbol::RULE,
        }
    }
}

/// Where a piece of code was written. Atoms and variables have no room for a place of their own,
/// so the node above them keeps it.
pub(crate) struct Site {
    pub location: Location,
    pub arguments: SmallVec<Span, 4>,
}

/// A term with a functor, arguments and annotations.
#[derive(Clone)]
pub struct Structure {
    pub(crate) functor: Functor,
    pub(crate) kind: Kind,
    pub(crate) summary: Summary,
    arguments: Arguments,
    annotations: Term,
    pub(crate) site: Option<Rc<Site>>,
}

impl Structure {
    /// The annotations must be in order already.
    #[inline]
    pub(crate) fn new(
        kind: Kind,
        functor: Functor,
        arguments: Arguments,
        annotations: Term,
        site: Option<Rc<Site>>,
    ) -> Self {
        memory::note_allocation(size_of::<Self>() + size_of_val(&*arguments));
        let functor = functor.with_arity(arguments.len());
        let summary = Summary::LEAF;
        let mut structure = Self { functor, kind, summary, arguments, annotations, site };
        structure.summarise();
        structure
    }

    #[inline]
    fn summarise(&mut self) {
        self.summary = Summary::of(&self.arguments);
        self.summary.include(self.annotations.summary());
        self.summary.ground &= !self.kind.is_pending() && self.kind != Kind::Function;
    }

    /// Its functor. That of an operator is the operator's text.
    #[inline]
    pub fn functor(&self) -> Functor {
        self.functor
    }

    /// What it stands for.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(&self) -> &[Term] {
        &self.arguments
    }

    /// The list of its annotations, in term order.
    #[inline]
    pub fn annotations(&self) -> &Term {
        &self.annotations
    }

    /// Where a formula, step, plan or rule was written.
    pub fn location(&self) -> Option<&Location> {
        self.site.as_ref().map(|site| &site.location)
    }

    pub(super) fn set_annotations(&mut self, annotations: Term) {
        self.annotations = annotations;
        self.summarise();
    }

    #[inline]
    pub(crate) fn into_term(self) -> Term {
        let is_bare = self.kind == Kind::Literal
            && self.functor == Functor::new(self.functor.name, 0)
            && matches!(self.annotations, Term::Nil);
        if is_bare { Term::Atom(self.functor.name) } else { Term::Structure(Rc::new(self)) }
    }
}

impl Term {
    /// An operator, trigger, body, step, plan or rule. [`Kind`] says what its arguments must be.
    pub(crate) fn compound(kind: Kind, arguments: impl IntoIterator<Item = Term>) -> Self {
        Self::compound_at(kind, arguments, None)
    }

    pub(crate) fn compound_at(
        kind: Kind,
        arguments: impl IntoIterator<Item = Term>,
        site: Option<Rc<Site>>,
    ) -> Self {
        let (functor, arguments) =
            (Functor::new(kind.symbol(), 0), Arguments::from_iter(arguments));
        Structure::new(kind, functor, arguments, Self::Nil, site).into_term()
    }

    /// The kind of a structure; an atom counts as a literal.
    #[inline]
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Atom(_) => Some(Kind::Literal),
            Self::Structure(structure) => Some(structure.kind),
            _ => None,
        }
    }

    /// The functor of an atom or structure.
    #[inline]
    pub fn functor(&self) -> Option<Functor> {
        match self {
            Self::Atom(name) => Some(Functor::new(*name, 0)),
            Self::Structure(structure) => Some(structure.functor),
            _ => None,
        }
    }

    /// The name of an atom or structure.
    #[inline]
    pub fn name(&self) -> Option<Symbol> {
        self.functor().map(Functor::name)
    }

    /// The arguments of a structure; none for any other term.
    #[inline]
    pub fn arguments(&self) -> &[Term] {
        self.as_structure().map_or(&[], Structure::arguments)
    }
}

/// Makes the goals and beliefs of steps, with `source(self)`, in the room of those that are over.
pub(crate) struct Literals {
    spare: Vec<Rc<Structure>>,
    source: Term,
}

impl Default for Literals {
    fn default() -> Self {
        Self { spare: Vec::new(), source: Term::own_source() }
    }
}

impl Literals {
    const MOST_SPARE: usize = 32;

    /// `template` with each argument put through `build`.
    #[inline(always)]
    pub fn make(&mut self, template: &Structure, build: impl Fn(&Term) -> Term) -> Term {
        self.fill(template.functor, template.arguments(), build)
    }

    pub fn make_atom(&mut self, name: Symbol) -> Term {
        self.fill(Functor::new(name, 0), &[], Term::clone)
    }

    #[inline(always)]
    fn fill(
        &mut self,
        functor: Functor,
        templates: &[Term],
        build: impl Fn(&Term) -> Term,
    ) -> Term {
        memory::note_allocation(size_of::<Structure>() + size_of_val(templates));
        let mut shared = self.spare.pop().unwrap_or_else(|| self.empty());
        let literal = Rc::make_mut(&mut shared);
        let mut summary = Summary { size: 4, depth: 1, ..Summary::LEAF };
        for template in templates {
            let argument = build(template);
            summary.add(&argument);
            literal.arguments.push(argument);
        }
        summary.depth += 1;
        (literal.functor, literal.summary) = (functor, summary);
        Term::Structure(shared)
    }

    fn empty(&self) -> Rc<Structure> {
        let (functor, kind, summary) =
            (Functor::new(Symbol::NONE, 0), Kind::Literal, Summary::LEAF);
        Rc::new(Structure {
            functor,
            kind,
            summary,
            arguments: Arguments::new(),
            annotations: self.source.clone(),
            site: None,
        })
    }

    /// Drops a term, and keeps its room if it has the right annotations and nothing else holds it.
    #[inline(always)]
    pub fn recycle(&mut self, term: Term) {
        if let (Term::Structure(mut shared), Term::List(source, _)) = (term, &self.source)
            && let Some(literal) = Rc::get_mut(&mut shared)
            && matches!(&literal.annotations, Term::List(own, _) if Rc::ptr_eq(own, source))
            && literal.kind == Kind::Literal
            && self.spare.len() < Self::MOST_SPARE
        {
            while let Some(argument) = literal.arguments.pop() {
                argument.discard();
            }
            self.spare.push(shared);
        }
    }
}
