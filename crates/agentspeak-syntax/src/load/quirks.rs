//! Behaviour of Jason that depends on how a term was written, which is known only here.

use std::collections::BTreeSet;

use crate::ast::*;

/// Makes `.structure(V)` hold after a step `V = atom`.
///
/// Jason builds an atom as a structure where it is an operand, but not where it is an argument.
pub(super) fn treat_assigned_atoms_as_structures(plan: &mut Plan) {
    let mut assigned = BTreeSet::new();
    for step in &mut plan.body {
        let StepKind::Simple(_, term) = &mut step.kind else { continue };
        if let TermKind::Relation(RelationOperator::Unify, left, right) = &term.kind
            && let (TermKind::Variable(name), Some(_)) = (&left.kind, right.as_atom())
        {
            assigned.insert(name.clone());
        } else if !assigned.is_empty() {
            widen_structure_tests(term, &assigned);
        }
    }
}

fn widen_structure_tests(term: &mut Term, assigned: &BTreeSet<Name>) {
    let TermKind::Literal(literal) = &mut term.kind else { return };
    if let (Some(".structure"), [Term { kind: TermKind::Variable(name), .. }]) =
        (literal.name(), &literal.arguments[..])
        && assigned.contains(name)
    {
        literal.functor = Functor::Atom(".literal".into());
    }
    literal.arguments.iter_mut().for_each(|argument| widen_structure_tests(argument, assigned));
}
