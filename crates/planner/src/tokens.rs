//! Enough of clingo's lexer to find directives and names. Parsing is left to clingo.

use std::ops::Range;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Comment,
    /// A `%*` without its `*%`.
    OpenComment,
    /// A quoted string.
    Text,
    /// A word that starts with `#`.
    Directive,
    /// A name, a variable or a number.
    Word,
    /// `..`, `:-`, `:~` or any single character.
    Mark,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub range: Range<usize>,
}

/// Whether clingo reads `word` as the name of a predicate, function or constant.
pub fn is_name(word: &str) -> bool {
    word.trim_start_matches(['_', '\'']).starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(in_word)
        && word != "not"
}

fn in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '\''
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_ascii_start();
        let start = text.len() - rest.len();
        let (kind, length) = match rest.chars().next()? {
            '%' if rest.starts_with("%*") => block_comment(rest)
                .map_or((Kind::OpenComment, rest.len()), |length| (Kind::Comment, length)),
            '%' => (Kind::Comment, line(rest)),
            '#' if rest.starts_with("#!") => (Kind::Comment, line(rest)),
            '#' => (Kind::Directive, 1 + word(&rest[1..])),
            '"' => string(rest).map_or((Kind::Mark, line(rest)), |length| (Kind::Text, length)),
            first if in_word(first) => (Kind::Word, word(rest)),
            _ if ["..", ":-", ":~"].iter().any(|mark| rest.starts_with(mark)) => (Kind::Mark, 2),
            first => (Kind::Mark, first.len_utf8()),
        };
        end = start + length;
        Some(Token { kind, text: &text[start..end], range: start..end })
    })
}

fn word(text: &str) -> usize {
    text.find(|c| !in_word(c)).unwrap_or(text.len())
}

fn line(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn string(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (place, b'"') => return Some(place + 1),
            (_, b'\n') => return None,
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

/// Block comments nest, and a lone `%` inside one hides the rest of its line.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut place) = (1, 2);
    while depth > 0 {
        place += match &text.as_bytes()[place..] {
            [] => return None,
            [b'*', b'%', ..] => {
                depth -= 1;
                2
            }
            [b'%', b'*', ..] => {
                depth += 1;
                2
            }
            [b'%', ..] => line(&text[place..]),
            _ => 1,
        };
    }
    Some(place)
}
