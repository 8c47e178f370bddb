//! Arithmetic and comparison.

use agentspeak_syntax::ast::{ArithmeticOperator, RelationOperator};

use super::{Base, Bindings, Value};
use crate::Term;
use crate::actions::pure::FUNCTIONS;
use crate::term::{Arguments, Kind, Structure};

impl Bindings {
    /// The value of an expression or standard function whose operands all have values.
    pub(super) fn evaluate(&self, term: &Term, base: Base, depth: u32) -> Option<Term> {
        let structure = term.as_structure()?;
        match structure.kind {
            Kind::Arithmetic(_) | Kind::Negate => {
                self.compute(structure, base, depth).map(Term::Number)
            }
            _ => self.apply_function(structure, base, depth),
        }
    }

    fn apply_function(&self, call: &Structure, base: Base, depth: u32) -> Option<Term> {
        let Kind::Math(function) = call.kind else { return None };
        if !self.may_visit(1, depth) {
            return None;
        }
        let resolve = |argument| self.resolve_at(argument, base, depth + 1);
        let arguments: Arguments = call.arguments().iter().map(resolve).collect();
        let function = &FUNCTIONS[function as usize];
        (function.accepts_variables || arguments.iter().all(Term::is_ground))
            .then(|| (function.evaluate)(&arguments))?
    }

    /// An operand as a number: NaN, as in Jason, if it has a value of another type.
    #[inline(always)]
    fn operand(&self, term: &Term, base: Base, depth: u32) -> Option<f64> {
        match self.value(term, base) {
            Value::Bound(Term::Number(number), _) => Some(*number),
            Value::Bound(Term::Structure(expression), base) => {
                self.compute(expression, base, depth)
            }
            Value::Bound(..) => Some(f64::NAN),
            Value::Free(_) => None,
        }
    }

    pub(super) fn compute(&self, expression: &Structure, base: Base, depth: u32) -> Option<f64> {
        // Code is finite; only expressions kept in variables can form a cycle.
        if base == 0 && !self.may_visit(1, depth) {
            return None;
        }
        let (Kind::Arithmetic(operator), [left, right]) = (expression.kind, expression.arguments())
        else {
            return self.compute_other(expression, base, depth);
        };
        let left = self.operand(left, base, depth + 1)?;
        Some(apply(operator, left, self.operand(right, base, depth + 1)?))
    }

    #[inline(never)]
    fn compute_other(&self, expression: &Structure, base: Base, depth: u32) -> Option<f64> {
        match (expression.kind, expression.arguments()) {
            (Kind::Negate, [operand]) => Some(-self.operand(operand, base, depth + 1)?),
            (Kind::Math(_), _) => {
                Some(self.apply_function(expression, base, depth)?.as_number().unwrap_or(f64::NAN))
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
            Value::Bound(Term::Structure(structure), base)
                if matches!(structure.kind, Kind::Arithmetic(_) | Kind::Negate) =>
            {
                self.compute(structure, base, 0)
            }
            _ => None,
        }
    }

    /// Tests `<`, `==` and their kin.
    #[inline(always)]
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
        self.compare_terms(operator, left, right, base)
    }

    fn compare_terms(
        &self,
        operator: RelationOperator,
        left: &Term,
        right: &Term,
        base: Base,
    ) -> bool {
        let relate = |left: &Term, right: &Term| {
            crate::memory::note_allocation(left.size().min(right.size()));
            relate(operator, left, right)
        };
        match (self.ground(left, base), self.ground(right, base)) {
            (Some(left), Some(right)) => relate(left, right),
            _ => relate(&self.resolve(left, base), &self.resolve(right, base)),
        }
    }
}

#[inline(always)]
fn relate<T: PartialOrd>(operator: RelationOperator, left: &T, right: &T) -> bool {
    match operator {
        RelationOperator::Less => left < right,
        // Jason takes NaN to be neither less nor greater than a number, so these hold for it.
        RelationOperator::LessOrEqual => !left.gt(right),
        RelationOperator::Greater => left > right,
        RelationOperator::GreaterOrEqual => !left.lt(right),
        RelationOperator::NotEqual => left != right,
        RelationOperator::Equal | RelationOperator::Unify | RelationOperator::Decompose => {
            left == right
        }
    }
}

#[inline(always)]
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
