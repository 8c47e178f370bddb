//! Ground terms, as clingo prints them.

use std::fmt;

use crate::tokens::is_name;

/// Deeper terms are refused, so that no walk over a term can exhaust the stack.
const MAX_DEPTH: usize = 100;

/// A ground term or atom. It displays as clingo prints it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// An integer.
    Number(i32),
    /// The contents of a quoted string.
    Text(String),
    /// A name with its arguments, if any. A tuple has the empty name, and a classically negated
    /// atom's name starts with `-`.
    Function(String, Vec<Term>),
}

impl Term {
    /// A constant such as `attack`. Text that clingo would not read as a name becomes a string.
    pub fn word(word: &str) -> Self {
        if is_name(word) {
            Self::Function(word.into(), Vec::new())
        } else {
            Self::Text(word.into())
        }
    }

    /// Reads a whole term, with or without spaces.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parser = Parser(text);
        let term = parser.term(MAX_DEPTH)?;
        parser.0.trim_ascii().is_empty().then_some(term)
    }

    /// The name of a function; empty for all else.
    pub fn name(&self) -> &str {
        self.parts().0
    }

    /// The name and the arguments of a function, to match on; empty for all else.
    pub fn parts(&self) -> (&str, &[Term]) {
        match self {
            Self::Function(name, arguments) => (name, arguments),
            _ => ("", &[]),
        }
    }

    /// The value of a number that is not negative.
    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Number(number) => usize::try_from(*number).ok(),
            _ => None,
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => {
                write!(
                    f,
                    "\"{}\"",
                    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
                )
            }
            Self::Function(name, arguments) if arguments.is_empty() && !name.is_empty() => {
                f.write_str(name)
            }
            Self::Function(name, arguments) => {
                write!(f, "{name}(")?;
                for (place, argument) in arguments.iter().enumerate() {
                    write!(f, "{}{argument}", if place > 0 { "," } else { "" })?;
                }
                f.write_str(if name.is_empty() && arguments.len() == 1 { ",)" } else { ")" })
            }
        }
    }
}

/// The text that is still to be read.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn term(&mut self, depth: usize) -> Option<Term> {
        if self.eat('"') {
            return self.rest_of_string().map(Term::Text);
        }
        let in_word = |c: char| c.is_ascii_alphanumeric() || "_'-#".contains(c);
        let (word, rest) = self.0.split_at(self.0.find(|c| !in_word(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        if let Ok(number) = word.parse() {
            return Some(Term::Number(number));
        }
        let named = is_name(word.strip_prefix('-').unwrap_or(word));
        if !((named || word.is_empty()) && self.eat('(')) {
            return (named || word == "#inf" || word == "#sup")
                .then(|| Term::Function(word.into(), Vec::new()));
        }
        let mut arguments = Vec::new();
        while !self.eat(')') {
            arguments.push(self.term(depth.checked_sub(1)?)?);
            if !self.eat(',') && !self.0.starts_with(')') {
                return None;
            }
        }
        Some(Term::Function(word.into(), arguments))
    }

    fn rest_of_string(&mut self) -> Option<String> {
        let mut text = String::new();
        let mut characters = self.0.chars();
        loop {
            match characters.next()? {
                '"' => break,
                '\\' => text.push(characters.next().map(|c| if c == 'n' { '\n' } else { c })?),
                other => text.push(other),
            }
        }
        self.0 = characters.as_str();
        Some(text)
    }

    fn eat(&mut self, expected: char) -> bool {
        self.0 = self.0.trim_ascii_start();
        self.0.strip_prefix(expected).map(|rest| self.0 = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::Term;

    #[test]
    fn terms_read_back_as_clingo_prints_them() {
        for text in
            ["a", "-7", "-p(1)", "f(g(1,x),\"a\\\"\\n\\\\\")", "(1,2)", "(1,)", "()", "f(#sup)"]
        {
            assert_eq!(Term::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(Term::parse(" f( 1 , a ) ").unwrap().to_string(), "f(1,a)");
    }

    #[test]
    fn anything_else_is_refused() {
        let deep = format!("{}a{}", "f(".repeat(100_000), ")".repeat(100_000));
        for text in
            ["", "X", "f(X)", "f(", "f(1 2)", "a. b", "\"open", "99999999999", "1..3", "not", &deep]
        {
            assert_eq!(Term::parse(text), None, "{text:.20}");
        }
    }
}
