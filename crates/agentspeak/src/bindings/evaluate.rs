//! Arithmetic and comparison.

use agentspeak_syntax::ast::{ArithmeticOperator, RelationOperator};

use super::{Base, Bindings, Value};
use crate::Term;
use crate::actions::pure::FUNCTIONS;
use crate::term::{Arguments, Kind};

impl Bindings {
    /// The value of an expression or standard function whose operands all have values.
    pub(super) fn evaluate(&self, term: &Term, base: Base, depth: u32) -> Option<Term> {
        let structure = term.as_structure()?;
        match structure.kind {
            Kind::Arithmetic(_) | Kind::Negate => self.compute(term, base, depth).map(Term::Number),
            Kind::Math(function) if self.may_visit(1, depth) => {
                let resolve = |argument| self.resolve_at(argument, base, depth + 1);
                let arguments: Arguments = structure.arguments().iter().map(resolve).collect();
                let function = &FUNCTIONS[function as usize];
                (function.accepts_variables || arguments.iter().all(Term::is_ground))
                    .then(|| (function.evaluate)(&arguments))?
            }
            _ => None,
        }
    }

    /// An operand as a number: NaN, as in Jason, if it has a value of another type.
    #[inline(always)]
    fn operand(&self, term: &Term, base: Base, depth: u32) -> Option<f64> {
        match self.value(term, base) {
            Value::Bound(Term::Number(number), _) => Some(*number),
            Value::Bound(term, base) => self.compute(term, base, depth),
            Value::Free(_) => None,
        }
    }

    fn compute(&self, term: &Term, base: Base, depth: u32) -> Option<f64> {
        let Term::Structure(structure) = term else { return Some(f64::NAN) };
        // Code is finite; only expressions kept in variables can form a cycle.
        if base == 0 && !self.may_visit(1, depth) {
            return None;
        }
        match (structure.kind, structure.arguments()) {
            (Kind::Arithmetic(operator), [left, right]) => {
                let left = self.operand(left, base, depth + 1)?;
                Some(apply(operator, left, self.operand(right, base, depth + 1)?))
            }
            (Kind::Negate, [operand]) => Some(-self.operand(operand, base, depth + 1)?),
            (Kind::Math(_), _) => {
                Some(self.evaluate(term, base, depth)?.as_number().unwrap_or(f64::NAN))
            }
            (Kind::Function, _) => None,
            _ => Some(f64::NAN),
        }
    }

    /// The number that `term` stands for, if it stands for one.
    #[inline(always)]
    pub fn number(&self, term: &Term, base: Base) -> Option<f64> {
        match self.value(term, base) {
            Value::Bound(Term::Number(number), _) => Some(*number),
            Value::Bound(term @ Term::Structure(structure), base)
                if matches!(structure.kind, Kind::Arithmetic(_) | Kind::Negate) =>
            {
                self.compute(term, base, 0)
            }
            _ => None,
        }
    }

    /// Tests `<`, `==` and their kin.
    #[inline]
    pub fn compare(
        &self,
        operator: RelationOperator,
        left: &Term,
        right: &Term,
        base: Base,
    ) -> bool {
        if let Some(left) = self.number(left, base)
            && let Some(right) = self.number(right, base)
        {
            return relate(operator, &left, &right);
        }
        match (self.ground(left, base), self.ground(right, base)) {
            (Some(left), Some(right)) => relate(operator, left, right),
            _ => relate(operator, &self.resolve(left, base), &self.resolve(right, base)),
        }
    }
}

#[inline]
pub(crate) fn relate<T: PartialOrd>(operator: RelationOperator, left: &T, right: &T) -> bool {
    match operator {
        RelationOperator::Less => left < right,
        RelationOperator::LessOrEqual => left <= right,
        RelationOperator::Greater => left > right,
        RelationOperator::GreaterOrEqual => left >= right,
        RelationOperator::NotEqual => left != right,
        RelationOperator::Equal | RelationOperator::Unify | RelationOperator::Decompose => {
            left == right
        }
    }
}

#[inline]
fn apply(operator: ArithmeticOperator, left: f64, right: f64) -> f64 {
    match operator {
        ArithmeticOperator::Add => left + right,
        ArithmeticOperator::Subtract => left - right,
        ArithmeticOperator::Multiply => left * right,
        ArithmeticOperator::Divide => left / right,
        // Jason cuts both operands to 32 bits. Division by zero goes as for `/`.
        ArithmeticOperator::IntegerDivide => match right as i32 {
            0 => f64::from(left as i32) / 0.0,
            divisor => (left as i32).wrapping_div(divisor).into(),
        },
        ArithmeticOperator::Modulo => modulo(left, right),
        ArithmeticOperator::Power => libm::pow(left, right),
    }
}

/// `fmod` is slow, and its operands are nearly always whole.
#[inline]
fn modulo(left: f64, right: f64) -> f64 {
    let (dividend, divisor) = (left as u32, right as u32);
    if f64::from(dividend) == left && f64::from(divisor) == right && divisor > 0 {
        (dividend % divisor).into()
    } else {
        left % right
    }
}
