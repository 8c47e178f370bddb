//! The format strings of `.printf`, which are Java's: `%[index$][flags][width][.precision]letter`.

use super::check_string_size;
use crate::{ActionError, Term};

/// The greatest width or precision.
const MOST_DIGITS: usize = 10_000;

/// Fills `format` with `arguments`. Unlike Jason's, `%d` and `%x` take a number's whole part.
pub(crate) fn java_format(format: &str, arguments: &[Term]) -> Result<String, ActionError> {
    let mut out = String::new();
    let mut in_turn = arguments.iter();
    let mut rest = format;
    while let Some((plain, after)) = rest.split_once('%') {
        out += plain;
        let refuse =
            |why: &str| ActionError::wrong_arguments(format!("`%{after:.8}` in the format {why}"));
        let (field, after) = Field::parse(after).ok_or_else(|| refuse("is not understood"))?;
        if field.width.max(field.precision.unwrap_or(0)) > MOST_DIGITS {
            return Err(refuse(&format!("has a width or precision above {MOST_DIGITS}")));
        }
        out += &match field.letter {
            '%' => field.pad("%"),
            'n' => "\n".to_owned(),
            _ => {
                let argument =
                    field.index.map_or_else(|| in_turn.next(), |index| arguments.get(index));
                let argument = argument.ok_or_else(|| refuse("has no argument"))?;
                field.show(argument).ok_or_else(|| refuse(&format!("cannot show `{argument}`")))?
            }
        };
        check_string_size(out.len())?;
        rest = after;
    }
    Ok(out + rest)
}

struct Field<'a> {
    index: Option<usize>,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

impl<'a> Field<'a> {
    /// The field at the start of `text`, and what follows it.
    fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let end = text.find(|c: char| c.is_ascii_alphabetic() || c == '%')?;
        let number = |digits: &str| digits.parse::<usize>().ok();
        let (index, spec) = match text[..end].split_once('$') {
            Some((index, spec)) => (Some(number(index)?.checked_sub(1)?), spec),
            None => (None, &text[..end]),
        };
        let (spec, precision) = match spec.split_once('.') {
            Some((spec, precision)) => (spec, Some(number(precision)?)),
            None => (spec, None),
        };
        let width = spec.trim_start_matches(['-', '+', ' ', '0', ',', '(', '#']);
        let flags = &spec[..spec.len() - width.len()];
        let width = if width.is_empty() { 0 } else { number(width)? };
        let letter = char::from(text.as_bytes()[end]);
        Some((Self { index, flags, width, precision, letter }, &text[end + 1..]))
    }

    fn show(&self, argument: &Term) -> Option<String> {
        let clipped =
            |text: String| text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        let text: String = match self.letter.to_ascii_lowercase() {
            's' => clipped(java_text(argument)),
            'b' => clipped((*argument != Term::FALSE).to_string()),
            _ => self.number(argument.as_number()?)?,
        };
        Some(self.pad(&if self.letter.is_ascii_uppercase() { text.to_uppercase() } else { text }))
    }

    fn number(&self, number: f64) -> Option<String> {
        let precision = self.precision.unwrap_or(6);
        let decimal = Decimal::new(number.abs());
        let mut digits = match self.letter.to_ascii_lowercase() {
            'd' | 'x' | 'e' | 'f' | 'g' if !number.is_finite() => {
                Term::from(number.abs()).to_string()
            }
            'd' => Decimal::new(number.abs().trunc()).fixed(0),
            'x' => format!("{:x}", number.abs() as u64),
            'f' => decimal.fixed(precision),
            'e' => decimal.scientific(precision),
            'g' => decimal.general(precision.max(1)),
            _ => return None,
        };
        if self.flags.contains(',') {
            let whole = digits.bytes().take_while(u8::is_ascii_digit).count();
            (1..whole).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
        }
        let (sign, closer) = match number < 0.0 {
            true if self.flags.contains('(') => ("(", ")"),
            true => ("-", ""),
            false => {
                (["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or(""), "")
            }
        };
        let zeros = if self.flags.contains('0') {
            self.width.saturating_sub(sign.len() + closer.len())
        } else {
            0
        };
        Some(format!("{sign}{digits:0>zeros$}{closer}"))
    }

    fn pad(&self, text: &str) -> String {
        let width = self.width;
        if self.flags.contains('-') { format!("{text:<width$}") } else { format!("{text:>width$}") }
    }
}

/// How Java prints the object that Jason makes of a term.
fn java_text(term: &Term) -> String {
    match term {
        Term::Number(number) if number.fract() == 0.0 && number.abs() < 1e7 => {
            format!("{number}.0")
        }
        _ if term.is_list() => {
            format!("[{}]", term.items().map(|item| item.text()).collect::<Vec<_>>().join(", "))
        }
        _ => term.text().into_owned(),
    }
}

/// A number's shortest digits, which Java rounds half up where C would round its exact value.
struct Decimal {
    digits: Vec<u8>,
    /// The power of ten of the first digit.
    exponent: i32,
}

impl Decimal {
    fn new(magnitude: f64) -> Self {
        let text = format!("{magnitude:e}");
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        Self {
            digits: digits.replace('.', "").into_bytes(),
            exponent: exponent.parse().unwrap_or(0),
        }
    }

    fn digit(&self, power: i32) -> u8 {
        let index = usize::try_from(self.exponent - power).ok();
        index.and_then(|index| self.digits.get(index)).copied().unwrap_or(b'0')
    }

    /// Rounded so that the last digit has this power of ten.
    fn rounded(&self, power: i32) -> Self {
        let mut exponent = self.exponent.max(power);
        let mut digits: Vec<_> = (power..=exponent).rev().map(|power| self.digit(power)).collect();
        if self.digit(power - 1) >= b'5' {
            while digits.pop_if(|digit| *digit == b'9').is_some() {}
            match digits.last_mut() {
                Some(digit) => *digit += 1,
                None => (digits, exponent) = (vec![b'1'], exponent + 1),
            }
        }
        Self { digits, exponent }
    }

    fn fixed(&self, decimals: usize) -> String {
        let last = -(decimals as i32);
        let rounded = self.rounded(last);
        let digit = |power| char::from(rounded.digit(power));
        let whole = (0..=rounded.exponent.max(0)).rev().map(digit);
        whole.chain((decimals > 0).then_some('.')).chain((last..0).rev().map(digit)).collect()
    }

    fn scientific(&self, decimals: usize) -> String {
        let Self { digits, exponent } = self.rounded(self.exponent - decimals as i32);
        format!("{}e{exponent:+03}", Self { digits, exponent: 0 }.fixed(decimals))
    }

    fn general(&self, significant: usize) -> String {
        let exponent = self.rounded(self.exponent + 1 - significant as i32).exponent;
        match (-4..significant as i32).contains(&exponent) {
            true => self.fixed((significant as i32 - 1 - exponent) as usize),
            false => self.scientific(significant - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_formatted_as_java_does() {
        for (format, number, expected) in [
            ("%5.2f|", 1.23456, " 1.23|"),
            ("%.2f %1$.0f %1$s", 0.125, "0.13 0 0.125"),
            ("%.1f", 0.35, "0.4"),
            ("%.1f %1$.2e", 99.96, "100.0 1.00e+02"),
            ("%.2f", 0.005, "0.01"),
            ("%,.1f", 1234567.25, "1,234,567.3"),
            ("%08.3f", -3.5, "-003.500"),
            ("%+.0f %1$g", 12.5, "+13 12.5000"),
            ("%-5s|%1$d%%", 2.0, "2.0  |2%"),
        ] {
            assert_eq!(java_format(format, &[number.into()]).unwrap(), expected);
        }
    }

    #[test]
    fn a_bad_field_is_an_error() {
        for format in ["%", "%q", "%s %s", "%f", "%99999999s", "%0$s"] {
            assert!(java_format(format, &[Term::string("a")]).is_err(), "{format}");
        }
    }
}
