//! Recognises the syntax of lparse, in which older programs are written, and says how to port it.

use diagnostic::{Diagnostic, Source};

use crate::tokens::{Kind, Token};

/// lparse's built-in functions, with the operator that clingo has for each.
const FUNCTIONS: [(&str, &str); 12] = [
    ("eq", "="),
    ("neq", "!="),
    ("lt", "<"),
    ("le", "<="),
    ("gt", ">"),
    ("ge", ">="),
    ("assign", "="),
    ("plus", "+"),
    ("minus", "-"),
    ("times", "*"),
    ("div", "/"),
    ("mod", "\\"),
];

/// An error if the statement can only be lparse's.
pub(crate) fn old_statement(source: &Source, statement: &[Token<'_>]) -> Option<Diagnostic> {
    let [first, second, ..] = statement else { return None };
    let then_word = second.kind == Kind::Word;
    let then_set = matches!(second.text, "{" | "[");
    let hint = match first.text {
        "const" if then_word => "write `#const name = value.`",
        "hide" if then_word || second.text == "." => HIDE,
        "#hide" => HIDE,
        "show" if then_word => "write `#show name/arity.`",
        "compute" if then_word || then_set => COMPUTE,
        "#compute" => COMPUTE,
        "#domain" => "put the domain predicate into the body of each rule that needs it",
        "minimize" | "maximize" if then_set => OPTIMISE,
        "#minimize" | "#maximize" if second.text == "[" => OPTIMISE,
        "weight" if then_word => WEIGHTS,
        "#weight" => WEIGHTS,
        _ => return None,
    };
    let message =
        format!("`{}` is written in lparse's syntax, which clingo does not read", first.text);
    Some(Diagnostic::error(message).at(source, first.range.clone().into()).with_hint(hint))
}

const HIDE: &str = "drop it, and list what should be shown as `#show name/arity.`";
const COMPUTE: &str =
    "drop it, and write each of its literals as a constraint, such as `:- not a.`";
const OPTIMISE: &str = "write `#minimize { Weight,X : atom(X) }.` or `#maximize { … }.`";
const WEIGHTS: &str = "give weights in place, as in `#sum { Weight,X : atom(X) }`";

/// How to port `name`, an undefined predicate, if lparse has it built in.
pub(crate) fn old_function(name: &str) -> Option<String> {
    let (_, operator) = FUNCTIONS.iter().find(|(old, _)| *old == name)?;
    Some(format!("`{name}(X,Y)` is lparse's syntax; in clingo write `X {operator} Y`"))
}
