//! Source text as tokens. The longest match wins, as in Jason.

use diagnostic::{Diagnostic, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Atom,
    Variable,
    Number,
    String,
    /// A reserved word or punctuation.
    Fixed(Fixed),
    Flawed(Flaw),
    End,
}

macro_rules! fixed_tokens {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Fixed { $($name),* }

        impl Fixed {
            pub(crate) fn text(self) -> &'static str {
                match self { $(Self::$name => $text),* }
            }

            fn from_text(text: &[u8]) -> Option<Self> {
                match str::from_utf8(text).ok()? { $($text => Some(Self::$name),)* _ => None }
            }
        }
    };
}

fixed_tokens! {
    True "true"  False "false"  Not "not"  Div "div"  Mod "mod"
    If "if"  Elif "elif"  Else "else"  For "for"  While "while"
    OpenParen "("  CloseParen ")"  OpenBracket "["  CloseBracket "]"  OpenBrace "{"  CloseBrace "}"
    Dot "."  Comma ","  Semicolon ";"  Colon ":"  Scope "::"  At "@"  Tilde "~"
    Arrow "<-"  GoalCondition "<:"  Neck ":-"  Bang "!"  BangBang "!!"  Question "?"  Caret "^"
    And "&"  Or "|"  ForkAll "|&|"  ForkFirst "|||"
    Plus "+"  Minus "-"  Star "*"  Slash "/"  Power "**"
    Less "<"  LessOrEqual "<="  Greater ">"  GreaterOrEqual ">="
    Equal "=="  NotEqual "\\=="  Unify "="  Decompose "=.."
}

/// Why some text is no token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    UnclosedString,
    UnclosedAtom,
    UnclosedComment,
    UnknownEscape,
    StrayCharacter,
}

impl Flaw {
    pub(crate) fn explain(self, source: &Source, span: Span) -> Diagnostic {
        let text = source.slice(span);
        let opening = |length| Span { start: span.start, end: span.start + length };
        match self {
            Self::UnclosedString => Diagnostic::error("this string is never closed")
                .at(source, opening(1))
                .with_hint("end it with `\"` on the same line; write a line break as `\\n`"),
            Self::UnclosedAtom => Diagnostic::error("this quoted atom is never closed")
                .at(source, opening(1))
                .with_hint("end it with `'`"),
            Self::UnclosedComment => Diagnostic::error("this comment is never closed")
                .at(source, opening(2))
                .with_hint("end it with `*/`"),
            Self::UnknownEscape => Diagnostic::error("this string holds an unknown escape")
                .at(source, span)
                .with_hint("a backslash goes before one of `n t b r f \\ ' \"` or an octal digit"),
            Self::StrayCharacter => {
                let stray = text.chars().next().unwrap_or_default();
                let error = Diagnostic::error(format!("unexpected character {stray:?}"));
                Diagnostic { hint: stray_hint(stray).map(String::from), ..error.at(source, span) }
            }
        }
    }
}

fn stray_hint(stray: char) -> Option<&'static str> {
    Some(match stray {
        '%' | '#' => "a comment starts with `//`; the remainder of a division is `mod`",
        '\\' => "\"not equal\" is `\\==`, and negation is `not`",
        '“' | '”' | '„' => "write a string in straight quotes: `\"`",
        '‘' | '’' | '`' => "write a quoted atom in straight quotes: `'`",
        '−' | '–' | '—' => "write a minus sign as `-`",
        '←' => "write the arrow as `<-`",
        '\u{fffd}' => "save the file as UTF-8",
        _ if stray.is_whitespace() => "replace it with an ordinary space",
        _ if stray.is_alphabetic() => "a name with other than ASCII letters needs quotes: `'…'`",
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// Whether a line break lies between it and the token before.
    pub starts_line: bool,
}

/// All the tokens of `text`, the last being [`Kind::End`].
pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let start = end + blank_length(&text[end..]);
        let starts_line = end == 0 || text[end..start].contains('\n');
        let (kind, length) = first_token(&text[start..]);
        end = start + length;
        tokens.push(Token { kind, span: Span::new(start, end), starts_line });
        if kind == Kind::End {
            return tokens;
        }
    }
}

/// The length of the white space and closed comments at the start of `text`.
pub(crate) fn blank_length(text: &str) -> usize {
    let mut rest = text.trim_ascii_start();
    loop {
        if let Some(comment) = rest.strip_prefix("//") {
            rest = comment.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some((_, after)) = rest.strip_prefix("/*").and_then(|c| c.split_once("*/")) {
            rest = after;
        } else {
            return text.len() - rest.len();
        }
        rest = rest.trim_ascii_start();
    }
}

/// The kind and length of the token at the very start of `text`.
pub(crate) fn first_token(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    match bytes {
        [] => (Kind::End, 0),
        [b'A'..=b'Z' | b'_', ..] => (Kind::Variable, word_length(bytes)),
        [b'a'..=b'z', ..] => {
            let length = dotted_length(bytes);
            (Fixed::from_text(&bytes[..length]).map_or(Kind::Atom, Kind::Fixed), length)
        }
        [b'0'..=b'9', ..] => (Kind::Number, number_length(bytes)),
        [b'.', next, ..] if is_word_byte(*next) => {
            let (number, name) = (number_length(bytes), dotted_length(bytes));
            if number >= name { (Kind::Number, number) } else { (Kind::Atom, name) }
        }
        [b'"', ..] => string(bytes),
        [b'\'', ..] => match text[1..].find('\'') {
            Some(inside) => (Kind::Atom, inside + 2),
            None => (Kind::Flawed(Flaw::UnclosedAtom), 1),
        },
        [b'/', b'*', ..] => (Kind::Flawed(Flaw::UnclosedComment), bytes.len()),
        _ => (1..=3)
            .rev()
            .find_map(|length| Some((Kind::Fixed(Fixed::from_text(bytes.get(..length)?)?), length)))
            .unwrap_or_else(|| {
                (Kind::Flawed(Flaw::StrayCharacter), text.chars().next().map_or(1, char::len_utf8))
            }),
    }
}

/// The value of a string token. Like Jason, this decodes `\n` and `\"` and nothing else.
pub(crate) fn decode_string(token: &str) -> String {
    token[1..token.len() - 1].replace("\\n", "\n").replace("\\\"", "\"")
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn word_length(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| is_word_byte(byte)).count()
}

fn dotted_length(bytes: &[u8]) -> usize {
    let mut length = word_length(bytes);
    while matches!(bytes[length..], [b'.', next, ..] if is_word_byte(next)) {
        length += 1 + word_length(&bytes[length + 1..]);
    }
    length
}

fn number_length(bytes: &[u8]) -> usize {
    let digits_end =
        |from: usize| from + bytes[from..].iter().take_while(|b| b.is_ascii_digit()).count();
    let mut length = digits_end(0);
    if let [b'.', b'0'..=b'9', ..] = bytes[length..] {
        length = digits_end(length + 1);
    }
    match bytes[length..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits_end(length + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits_end(length + 2),
        _ => length,
    }
}

fn string(bytes: &[u8]) -> (Kind, usize) {
    let mut kind = Kind::String;
    let mut length = 1;
    loop {
        match bytes[length..] {
            [] | [b'\n', ..] => return (Kind::Flawed(Flaw::UnclosedString), length),
            [b'"', ..] => return (kind, length + 1),
            [b'\\', escaped, ..] if b"ntbrf\\'\"01234567".contains(&escaped) => length += 1,
            [b'\\', ..] => kind = Kind::Flawed(Flaw::UnknownEscape),
            _ => {}
        }
        length += 1;
    }
}
