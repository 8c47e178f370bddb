//! Terms as Jason prints them.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter, Write};

use super::{Kind, Structure, Term};
use crate::Symbol;

impl Term {
    /// The text of a string without its quotes, or any other term as it prints.
    pub fn text(&self) -> Cow<'_, str> {
        self.as_name().map_or_else(|| self.to_string().into(), Cow::Borrowed)
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write_number(*number, f),
            Self::Atom(name) => name.fmt(f),
            Self::Variable(variable) if variable.name == Symbol::ANONYMOUS => {
                write!(f, "_{}", variable.index)
            }
            Self::Variable(variable) => variable.name.fmt(f),
            Self::String(text) if f.alternate() => {
                write!(f, "\"{}\"", text.replace('"', "\\\"").replace('\n', "\\n"))
            }
            Self::String(text) => write!(f, "\"{text}\""),
            Self::Nil | Self::List(..) => {
                let mut items = self.items();
                f.write_char('[')?;
                write_separated(&mut items, ",", f)?;
                if *items.tail() != Self::Nil {
                    f.write_char('|')?;
                    items.tail().fmt(f)?;
                }
                f.write_char(']')
            }
            Self::Structure(structure) => match structure.kind {
                Kind::Body { braces: true } if structure.arguments().is_empty() => {
                    f.write_str("{ }")
                }
                Kind::Body { braces: true } | Kind::Trigger(_) | Kind::Plan | Kind::Rule => {
                    f.write_str("{ ")?;
                    structure.fmt(f)?;
                    f.write_str(" }")
                }
                _ => structure.fmt(f),
            },
            Self::Collection(collection) => collection.fmt(f),
        }
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

/// Without the braces that make a trigger, body, plan or rule a term.
impl Display for Structure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = self.functor.name();
        match (self.kind, self.arguments()) {
            (Kind::Arithmetic(_) | Kind::Relation(_) | Kind::And | Kind::Or, [left, right]) => {
                write_all(&[&'(', left, &name, right, &')'], f)
            }
            (Kind::Negate, [operand]) => write_all(&[&"(-", operand, &')'], f),
            (Kind::Not, [formula]) => write_all(&[&"not (", formula, &')'], f),
            (Kind::Trigger(_) | Kind::Step(_), [term]) => write_all(&[&name, term], f),
            (Kind::Body { .. }, steps) => write_separated(steps, "; ", f),
            (Kind::Rule, [head, body]) => write_all(&[head, &" :- ", body], f),
            (Kind::Plan, [label, trigger, context, body]) => {
                if label.as_atom() != Some(Symbol::NO_LABEL) {
                    write_all(&[&'@', label, &' '], f)?;
                }
                write_bare(trigger, f)?;
                if *context != Term::TRUE {
                    write_all(&[&" : ", context], f)?;
                }
                if body.is_variable() || !body.arguments().is_empty() {
                    f.write_str(" <- ")?;
                    write_bare(body, f)?;
                }
                Ok(())
            }
            (Kind::Decorated, [namespace, literal]) => {
                if *namespace != Term::Nil {
                    write_all(&[namespace, &"::"], f)?;
                }
                self.write_sign(f)?;
                literal.fmt(f)?;
                self.write_annotations(f)
            }
            (Kind::Literal, parts @ [_, _, ..])
                if matches!(name, Symbol::IF | Symbol::FOR | Symbol::WHILE | Symbol::FORK)
                    && self.site.is_some()
                    && !f.alternate() =>
            {
                write_control(name, parts, f)
            }
            (_, arguments) => {
                if self.functor.namespace() != Symbol::DEFAULT {
                    write_all(&[&self.functor.namespace(), &"::"], f)?;
                }
                self.write_sign(f)?;
                name.fmt(f)?;
                if !arguments.is_empty() {
                    f.write_char('(')?;
                    write_separated(arguments, ",", f)?;
                    f.write_char(')')?;
                }
                self.write_annotations(f)
            }
        }
    }
}

impl Structure {
    fn write_sign(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.functor.is_negated() { f.write_char('~') } else { Ok(()) }
    }

    fn write_annotations(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.annotations() {
            Term::Nil => Ok(()),
            list @ Term::List(..) => list.fmt(f),
            tail => write_all(&[&"[|", tail, &']'], f),
        }
    }
}

/// Jason prints the blocks of a statement without braces, and `elif` as an `if` within an `else`.
fn write_control(name: Symbol, parts: &[Term], f: &mut Formatter<'_>) -> fmt::Result {
    let mut open = 0;
    for (index, part) in parts.iter().enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        if index == 0 || (name == Symbol::IF && index % 2 == 0 && index + 1 < parts.len()) {
            write!(f, "{name}(")?;
            open += 1;
        }
        write_bare(part, f)?;
    }
    f.write_str(&")".repeat(open))
}

fn write_bare(term: &Term, f: &mut Formatter<'_>) -> fmt::Result {
    match term {
        Term::Structure(structure) => structure.fmt(f),
        _ => term.fmt(f),
    }
}

/// Unlike `write!`, this passes the `#` flag on.
fn write_all(parts: &[&dyn Display], f: &mut Formatter<'_>) -> fmt::Result {
    parts.iter().try_for_each(|part| part.fmt(f))
}

pub(super) fn write_separated<'a>(
    terms: impl IntoIterator<Item = &'a Term>,
    separator: &str,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    for (index, term) in terms.into_iter().enumerate() {
        if index > 0 {
            f.write_str(separator)?;
        }
        term.fmt(f)?;
    }
    Ok(())
}

/// A whole number that fits 64 bits prints as an integer, any other as Java's `Double.toString`.
fn write_number(number: f64, f: &mut Formatter<'_>) -> fmt::Result {
    if number as i64 as f64 == number {
        write!(f, "{}", number as i64)
    } else if number.is_infinite() {
        f.write_str(if number > 0.0 { "Infinity" } else { "-Infinity" })
    } else if number.is_nan() || (1e-3..1e7).contains(&number.abs()) {
        write!(f, "{number}")
    } else {
        let scientific = format!("{number:E}");
        if scientific.contains('.') {
            f.write_str(&scientific)
        } else {
            f.write_str(&scientific.replace('E', ".0E"))
        }
    }
}
