//! Formulas, arithmetic, literals and lists, from the loosest operator to the tightest.

use super::{Parsed, Parser};
use crate::ast::{
    ArithmeticOperator, Functor, List, Literal, Namespace, RelationOperator, Term, TermKind,
};
use crate::lexer::{Fixed, Fixed::*, Kind, decode_string};

const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const POWER: u8 = 2;

impl Parser<'_> {
    /// Any term.
    pub(super) fn formula(&mut self) -> Parsed<Term> {
        self.junction(Or)
    }

    /// A formula that has to be true or false.
    pub(super) fn condition(&mut self) -> Parsed<Term> {
        let formula = self.formula()?;
        self.require_condition(&formula)?;
        Ok(formula)
    }

    fn require_condition(&mut self, term: &Term) -> Parsed<()> {
        if let TermKind::Number(_) | TermKind::String(_) = term.kind {
            let hint = "compare it with something";
            return Err(self.fail(term.span, "this value is neither true nor false", hint));
        }
        Ok(())
    }

    /// Operands joined by `|`, or by the tighter `&`.
    fn junction(&mut self, operator: Fixed) -> Parsed<Term> {
        let start = self.peek().span;
        let mut operands = Vec::new();
        let last = loop {
            let operand = if operator == Or { self.junction(And) } else { self.negation() }?;
            if operands.is_empty() && !self.at(operator) {
                return Ok(operand);
            }
            self.require_condition(&operand)?;
            if !self.eat(operator) {
                break operand;
            }
            operands.push(operand);
        };
        // Both group to the right, so parentheses around the last operands change nothing.
        match (operator, last.kind) {
            (Or, TermKind::Or(rest)) | (And, TermKind::And(rest)) => operands.extend(rest),
            (_, kind) => operands.push(Term { kind, span: last.span }),
        }
        let kind = if operator == Or { TermKind::Or(operands) } else { TermKind::And(operands) };
        Ok(Term { kind, span: self.span_from(start) })
    }

    fn negation(&mut self) -> Parsed<Term> {
        let start = self.peek().span;
        let is_negated = self.eat(Not);
        let relation = self.relation()?;
        if !is_negated {
            return Ok(relation);
        }
        self.require_condition(&relation)?;
        Ok(Term { kind: TermKind::Not(Box::new(relation)), span: self.span_from(start) })
    }

    fn relation(&mut self) -> Parsed<Term> {
        let start = self.peek().span;
        let left = self.operand()?;
        let operator = match self.fixed(0) {
            Some(Less) => RelationOperator::Less,
            Some(LessOrEqual) => RelationOperator::LessOrEqual,
            Some(Greater) => RelationOperator::Greater,
            Some(GreaterOrEqual) => RelationOperator::GreaterOrEqual,
            Some(Equal) => RelationOperator::Equal,
            Some(NotEqual) => RelationOperator::NotEqual,
            Some(Unify) => RelationOperator::Unify,
            Some(Decompose) => RelationOperator::Decompose,
            _ => return Ok(left),
        };
        self.advance();
        let kind = TermKind::Relation(operator, Box::new(left), Box::new(self.operand()?));
        Ok(Term { kind, span: self.span_from(start) })
    }

    /// A side of a relation, or an item of a list.
    fn operand(&mut self) -> Parsed<Term> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let operand = self.arithmetic(SUM);
        self.deepest = self.deepest.max(outer);
        operand
    }

    /// Arithmetic whose operators bind at least as tightly as `loosest`.
    fn arithmetic(&mut self, loosest: u8) -> Parsed<Term> {
        let start = self.peek().span;
        let mut left = self.signed()?;
        while let Some((operator, binding)) = self.arithmetic_operator(&left)
            && binding >= loosest
        {
            self.require_number(&left)?;
            self.advance();
            self.reach_depth(self.deepest + 1)?;
            let outer = std::mem::replace(&mut self.deepest, self.depth);
            let right = self.nested(|parser| parser.arithmetic((binding + 1).min(POWER)))?;
            self.deepest = self.deepest.max(outer);
            self.require_number(&right)?;
            let kind = TermKind::Arithmetic(operator, Box::new(left), Box::new(right));
            left = Term { kind, span: self.span_from(start) };
        }
        Ok(left)
    }

    fn arithmetic_operator(&self, left: &Term) -> Option<(ArithmeticOperator, u8)> {
        // After a forgotten `;` or `.`, a sign starts the next step or plan.
        let starts_other = || {
            self.at_goal_plan()
                || (self.peek().starts_line && (!may_be_number(left) || self.at_non_number(1)))
        };
        Some(match self.fixed(0)? {
            Plus | Minus if starts_other() => return None,
            Plus => (ArithmeticOperator::Add, SUM),
            Minus => (ArithmeticOperator::Subtract, SUM),
            Star => (ArithmeticOperator::Multiply, PRODUCT),
            Slash => (ArithmeticOperator::Divide, PRODUCT),
            Div => (ArithmeticOperator::IntegerDivide, PRODUCT),
            Mod => (ArithmeticOperator::Modulo, PRODUCT),
            Power => (ArithmeticOperator::Power, POWER),
            _ => return None,
        })
    }

    /// Whether a literal that is no function starts `distance` tokens ahead.
    pub(super) fn at_non_number(&self, distance: usize) -> bool {
        let distance = distance
            + usize::from(matches!(self.fixed(distance), Some(Plus | Minus | Less | Greater)));
        let token = self.peek_ahead(distance);
        let is_plain_atom = token.kind == Kind::Atom && !self.text(token).contains('.');
        (is_plain_atom && self.fixed(distance + 1) != Some(Scope))
            || token.kind == Kind::Fixed(Tilde)
    }

    fn require_number(&mut self, term: &Term) -> Parsed<()> {
        if may_be_number(term) {
            return Ok(());
        }
        let hint = match term.kind {
            TermKind::String(_) | TermKind::List(_) => "`.concat` joins strings and lists",
            _ => "variables start with a capital, and functions have a dot, as in `math.abs(X)`",
        };
        Err(self.fail(term.span, "arithmetic needs a number here", hint))
    }

    fn signed(&mut self) -> Parsed<Term> {
        if !self.at(Plus) && !self.at(Minus) {
            return self.primary();
        }
        let sign = self.advance();
        let operand = self.primary()?;
        self.require_number(&operand)?;
        let kind = match operand.kind {
            kind if sign.kind == Kind::Fixed(Plus) => kind,
            TermKind::Number(number) => TermKind::Number(-number),
            _ => TermKind::Negate(Box::new(operand)),
        };
        Ok(Term { kind, span: self.span_from(sign.span) })
    }

    fn primary(&mut self) -> Parsed<Term> {
        let token = self.peek();
        let kind = match token.kind {
            Kind::Number => {
                self.advance();
                TermKind::Number(self.text(token).parse().expect("a number token is a number"))
            }
            Kind::String => {
                self.advance();
                TermKind::String(decode_string(self.text(token)).into())
            }
            Kind::Fixed(OpenBracket) => TermKind::List(self.nested(Self::list)?),
            Kind::Fixed(OpenBrace) => return self.nested(Self::braces),
            Kind::Fixed(OpenParen) => {
                self.advance();
                let inside = self.nested(Self::formula)?;
                self.close(token.span, CloseParen, "`)`")?;
                return Ok(inside);
            }
            _ if self.at_literal(0) => return self.literal().map(Term::from),
            _ => return Err(self.unexpected("a term")),
        };
        Ok(Term { kind, span: self.span_from(token.span) })
    }

    pub(super) fn at_literal(&self, distance: usize) -> bool {
        matches!(
            self.peek_ahead(distance).kind,
            Kind::Atom | Kind::Variable | Kind::Fixed(Tilde | Scope | True | False)
        )
    }

    pub(super) fn literal(&mut self) -> Parsed<Literal> {
        let start = self.peek();
        if self.eat(True) || self.eat(False) {
            return Ok(Literal::new(self.text(start), Vec::new(), start.span));
        }
        let namespace = self.namespace();
        let negated = self.eat(Tilde);
        let name = self.peek();
        let functor = match name.kind {
            Kind::Atom => Functor::Atom(self.text(name).into()),
            Kind::Variable => Functor::Variable(self.text(name).into()),
            _ => return Err(self.unexpected("a name")),
        };
        self.advance();
        let has_arguments = name.kind == Kind::Atom && self.at(OpenParen);
        let arguments = if has_arguments { self.nested(Self::arguments)? } else { Vec::new() };
        let annotations = self.annotations()?;
        let span = self.span_from(start.span);
        let literal = Literal { namespace, negated, functor, arguments, annotations, span };
        if (negated || !literal.annotations.is_empty()) && literal.is_dotted() {
            let message = "an internal action takes neither `~` nor annotations";
            return Err(self.fail(span, message, "a name with a dot in it is an internal action"));
        }
        Ok(literal)
    }

    fn namespace(&mut self) -> Option<Namespace> {
        if self.eat(Scope) {
            return Some(Namespace::Atom("this_ns".into()));
        }
        let token = self.peek();
        let namespace = match (token.kind, self.fixed(1)) {
            (Kind::Atom, Some(Scope)) => Namespace::Atom(self.text(token).into()),
            (Kind::Variable, Some(Scope)) => Namespace::Variable(self.text(token).into()),
            _ => return None,
        };
        self.next += 2;
        Some(namespace)
    }

    fn arguments(&mut self) -> Parsed<Vec<Term>> {
        let opener = self.advance().span;
        let arguments = self.separated(Comma, Self::formula)?;
        self.close(opener, CloseParen, "`,` or `)`")?;
        Ok(arguments)
    }

    pub(super) fn annotations(&mut self) -> Parsed<List> {
        if self.at(OpenBracket) { self.nested(Self::list) } else { Ok(List::default()) }
    }

    fn list(&mut self) -> Parsed<List> {
        let opener = self.advance().span;
        let mut list = List::default();
        if !self.at(CloseBracket) && !self.at(Or) {
            list.items = self.separated(Comma, Self::operand)?;
        }
        if !self.eat(Or) {
            self.close(opener, CloseBracket, "`,`, `|` or `]`")?;
            return Ok(list);
        }
        if self.at(OpenBracket) {
            let rest = self.nested(Self::list)?;
            list.items.extend(rest.items);
            list.tail = rest.tail;
        } else if self.peek().kind == Kind::Variable {
            let token = self.advance();
            let kind = TermKind::Variable(self.text(token).into());
            list.tail = Some(Box::new(Term { kind, span: token.span }));
        } else {
            return Err(self.unexpected("a variable or list after `|`"));
        }
        self.close(opener, CloseBracket, "`]`")?;
        Ok(list)
    }
}

fn may_be_number(term: &Term) -> bool {
    match &term.kind {
        TermKind::Number(_)
        | TermKind::Variable(_)
        | TermKind::Negate(_)
        | TermKind::Arithmetic(..) => true,
        TermKind::Literal(literal) => literal.name().is_none() || literal.is_dotted(),
        _ => false,
    }
}
