//! Syntax trees as source text that parses back to the same tree.

use std::fmt::{Display, Formatter, Result};

use crate::ast::*;

/// Displays `items` with `separator` between them.
struct Joined<I>(I, &'static str);

impl<I: IntoIterator<Item: Display> + Clone> Display for Joined<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for (index, item) in self.0.clone().into_iter().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { self.1 })?;
        }
        Ok(())
    }
}

/// A term where a bare `not` cannot stand.
struct Operand<'a>(&'a Term);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.0.kind {
            TermKind::Not(_) => write!(f, "({})", self.0),
            _ => self.0.fmt(f),
        }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            TermKind::Number(number) if number.is_infinite() => {
                write!(f, "{}e999", number.signum())
            }
            TermKind::Number(number) if *number != 0.0 && !(1e-5..1e16).contains(&number.abs()) => {
                write!(f, "{number:e}")
            }
            TermKind::Number(number) => number.fmt(f),
            TermKind::String(text) => {
                write!(f, "\"{}\"", text.replace('"', "\\\"").replace('\n', "\\n"))
            }
            TermKind::Variable(name) => name.fmt(f),
            TermKind::Literal(literal) => literal.fmt(f),
            TermKind::List(list) => list.fmt(f),
            TermKind::Negate(operand) => write!(f, "(-{operand})"),
            TermKind::Arithmetic(operator, left, right) => {
                write!(f, "({left}{}{right})", operator.symbol())
            }
            TermKind::Relation(operator, left, right) => {
                write!(f, "({} {} {})", Operand(left), operator.symbol(), Operand(right))
            }
            TermKind::Not(formula) => write!(f, "not {}", Operand(formula)),
            TermKind::And(operands) => write!(f, "({})", Joined(operands, " & ")),
            TermKind::Or(operands) => write!(f, "({})", Joined(operands, " | ")),
            TermKind::Trigger(trigger) => write!(f, "{{ {trigger} }}"),
            TermKind::Body(body) => write!(f, "{{ {} }}", Joined(body, "; ")),
            TermKind::Plan(plan) => write!(f, "{{ {plan} }}"),
            TermKind::Rule(rule) => write!(f, "{{ {rule} }}"),
        }
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if let Some(Namespace::Atom(name) | Namespace::Variable(name)) = &self.namespace {
            write!(f, "{name}::")?;
        }
        let (Functor::Atom(name) | Functor::Variable(name)) = &self.functor;
        write!(f, "{}{name}", if self.negated { "~" } else { "" })?;
        if !self.arguments.is_empty() {
            write!(f, "({})", Joined(&self.arguments, ","))?;
        }
        if !self.annotations.is_empty() || name.is_empty() {
            self.annotations.fmt(f)?;
        }
        Ok(())
    }
}

impl Display for List {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "[{}", Joined(self.items.iter().map(Operand), ","))?;
        if let Some(tail) = &self.tail {
            write!(f, "|{tail}")?;
        }
        f.write_str("]")
    }
}

impl Display for Trigger {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}{}{}", self.operator.symbol(), self.kind.symbol(), self.literal)
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{} :- {}", self.head, self.body)
    }
}

/// Without the full stop and the sub-plans, which [`Clause`] adds.
impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if let Some(label) = &self.label {
            write!(f, "@{label} ")?;
        }
        self.trigger.fmt(f)?;
        if let Some(context) = &self.context {
            write!(f, " : {context}")?;
        }
        if let Some(condition) = &self.goal_condition {
            write!(f, " <: {condition}")?;
        }
        if !self.body.is_empty() {
            write!(f, " <- {}", Joined(&self.body, "; "))?;
        }
        Ok(())
    }
}

struct WholePlan<'a>(&'a Plan);

impl Display for WholePlan<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}.", self.0)?;
        if !self.0.sub_plans.is_empty() {
            write!(f, " {{ {} }}", Joined(self.0.sub_plans.iter().map(WholePlan), " "))?;
        }
        Ok(())
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Belief(belief) => write!(f, "{belief}."),
            Self::Rule(rule) => write!(f, "{rule}."),
            Self::Goal(goal) => write!(f, "!{goal}."),
            Self::Plan(plan) => WholePlan(plan).fmt(f),
        }
    }
}

impl Display for Guarded {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "({}) {{ {} }}", self.condition, Joined(&self.body, "; "))
    }
}

struct Branch<'a>(&'a Body);

impl Display for Branch<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.0[..] {
            [step @ Step { kind: StepKind::Simple(..), .. }] => step.fmt(f),
            steps => write!(f, "({})", Joined(steps, "; ")),
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            StepKind::Simple(operator, term) => write!(f, "{}{term}", operator.symbol()),
            StepKind::If { branches, otherwise } => {
                write!(f, "if {}", Joined(branches, " elif "))?;
                if !otherwise.is_empty() {
                    write!(f, " else {{ {} }}", Joined(otherwise, "; "))?;
                }
                Ok(())
            }
            StepKind::For(guarded) => write!(f, "for {guarded}"),
            StepKind::While(guarded) => write!(f, "while {guarded}"),
            StepKind::Fork(join, branches) => {
                let separator = if *join == Join::All { " |&| " } else { " ||| " };
                Joined(branches.iter().map(Branch), separator).fmt(f)
            }
        }
    }
}

impl TriggerOperator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Delete => "-",
            Self::GoalState => "^",
        }
    }
}

impl TriggerKind {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Belief => "",
            Self::Achieve => "!",
            Self::Test => "?",
        }
    }
}

impl StepOperator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Action | Self::InternalAction | Self::Constraint => "",
            Self::Achieve => "!",
            Self::AchieveNewFocus => "!!",
            Self::Test => "?",
            Self::Add => "+",
            Self::AddNewFocus => "++",
            Self::AddLast => "+>",
            Self::Delete => "-",
            Self::DeleteNewFocus => "--",
            Self::Replace => "-+",
        }
    }
}

impl ArithmeticOperator {
    /// How it is written, with spaces around a word.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::IntegerDivide => " div ",
            Self::Modulo => " mod ",
            Self::Power => "**",
        }
    }
}

impl RelationOperator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "\\==",
            Self::Unify => "=",
            Self::Decompose => "=..",
        }
    }
}
