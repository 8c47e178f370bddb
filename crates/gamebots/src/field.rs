//! The types of attribute values, and how each is read, written and rounded.

use std::fmt::{self, Write};

use glam::Vec3;

use crate::{Id, ItemKind, Reach, Record, Rotation, Text};

/// The type of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `100`
    Integer,
    /// `-950.00`
    Float,
    /// `True` or `False`
    Boolean,
    /// `x,y,z`
    Vector,
    /// `pitch,yaw,roll`
    Rotation,
    /// An object or a class.
    Id,
    /// Anything else.
    Text,
    /// Not a value: the attributes of this schema, each with a prefix.
    Group,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Kind::Integer => "a whole number",
            Kind::Float => "a number",
            Kind::Boolean => "True or False",
            Kind::Vector => "three numbers, x,y,z",
            Kind::Rotation => "three numbers, pitch,yaw,roll",
            Kind::Id => "an id",
            Kind::Text => "text",
            Kind::Group => "a group of attributes",
        })
    }
}

/// The value of an attribute. It displays as on the wire.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "one for each `Kind`")]
pub enum Value<'a> {
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Vector(Vec3),
    Rotation(Rotation),
    Id(&'a str),
    Text(&'a str),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Value::Integer(number) => write!(f, "{number}"),
            Value::Float(number) => {
                let hundredths = hundredths(number);
                let sign = if hundredths < 0 { "-" } else { "" };
                write!(
                    f,
                    "{sign}{}.{:02}",
                    hundredths.unsigned_abs() / 100,
                    hundredths.unsigned_abs() % 100
                )
            }
            Value::Boolean(truth) => f.write_str(if truth { "True" } else { "False" }),
            Value::Vector(vector) => {
                let [x, y, z] = vector.to_array().map(|part| Value::Float(part.into()));
                write!(f, "{x},{y},{z}")
            }
            Value::Rotation(Rotation { pitch, yaw, roll }) => write!(f, "{pitch},{yaw},{roll}"),
            Value::Id(text) | Value::Text(text) if text.bytes().any(breaks_framing) => {
                text.chars().try_for_each(|letter| f.write_char(harmless(letter)))
            }
            Value::Id(text) | Value::Text(text) => f.write_str(text),
        }
    }
}

/// The protocol has no escapes, so these can never be part of a value.
fn breaks_framing(byte: u8) -> bool {
    byte == b'{' || byte == b'}' || byte.is_ascii_control()
}

fn harmless(letter: char) -> char {
    match letter {
        '{' | '}' => '_',
        _ if letter.is_ascii_control() => ' ',
        _ => letter,
    }
}

/// The wire carries two decimals. The cast saturates, and turns NaN into 0.
#[inline]
fn hundredths(number: f64) -> i64 {
    (number * 100.0 + 0.5_f64.copysign(number)) as i64
}

/// A field of a message or command.
pub trait Field {
    /// The type of its value.
    fn kind(&self) -> Kind;

    /// Its value, unless it is absent.
    fn value(&self) -> Option<Value<'_>>;

    /// Sets it from its text form, or gives `None` if the text is not of its kind.
    fn read(&mut self, text: &str) -> Option<()>;

    /// Makes it what a reader of its text form would get.
    #[inline]
    fn round(&mut self) {}

    /// Its attributes, if it is a group of them.
    fn group(&self) -> Option<&dyn Record> {
        None
    }

    /// As [`Field::group`], to change them.
    fn group_mut(&mut self) -> Option<&mut dyn Record> {
        None
    }
}

macro_rules! field {
    ($type:ty, $kind:ident, |$this:ident| $value:expr, |$text:ident| $read:expr $(, |$rough:ident| $round:expr)?) => {
        impl Field for $type {
            fn kind(&self) -> Kind {
                Kind::$kind
            }

            fn value(&self) -> Option<Value<'_>> {
                let $this = self;
                Some(Value::$kind($value))
            }

            fn read(&mut self, $text: &str) -> Option<()> {
                *self = $read;
                Some(())
            }

            $(#[inline]
            fn round(&mut self) {
                let $rough = self;
                $round
            })?
        }
    };
}

field!(i32, Integer, |number| (*number).into(), |text| number(text)? as i32);
field!(i64, Integer, |number| *number, |text| text.parse().ok()?);
field!(Reach, Integer, |flags| flags.0.into(), |text| Reach(text.parse().ok()?));
field!(f64, Float, |number| *number, |text| number(text)?, |number| *number =
    hundredths(*number) as f64 / 100.0);
field!(f32, Float, |number| (*number).into(), |text| number(text)? as f32, |number| *number =
    rounded(*number));
field!(bool, Boolean, |truth| *truth, |text| boolean(text)?);
field!(
    Vec3,
    Vector,
    |vector| *vector,
    |text| triple(text)?.map(|part| part as f32).into(),
    |vector| {
        *vector = vector.map(rounded);
    }
);
field!(Rotation, Rotation, |rotation| *rotation, |text| {
    let [pitch, yaw, roll] = triple(text)?.map(|part| part as i32);
    Rotation { pitch, yaw, roll }
});
field!(Id, Id, |id| id, |text| Id::new(text));
field!(ItemKind, Text, |kind| kind.name(), |text| ItemKind::from_name(text).unwrap_or_default());
field!(Text, Text, |text| text, |text| Text::new(text), |text| {
    if text.bytes().any(breaks_framing) {
        *text = text.chars().map(harmless).collect();
    }
});

impl<T: Field + Default> Field for Option<T> {
    fn kind(&self) -> Kind {
        T::default().kind()
    }

    fn value(&self) -> Option<Value<'_>> {
        self.as_ref()?.value()
    }

    fn read(&mut self, text: &str) -> Option<()> {
        self.get_or_insert_default().read(text)
    }

    #[inline]
    fn round(&mut self) {
        if let Some(value) = self {
            value.round();
        }
    }
}

#[inline]
fn rounded(number: f32) -> f32 {
    (hundredths(number.into()) as f64 / 100.0) as f32
}

/// No world is this large, and below it sums of products stay finite in an `f32`.
const LARGEST_NUMBER: f64 = 1e15;

fn number(text: &str) -> Option<f64> {
    leading_number(text.as_bytes()).and_then(|(number, rest)| rest.is_empty().then_some(number))
}

#[inline]
fn leading_number(text: &[u8]) -> Option<(f64, &[u8])> {
    let (number, length) = fast_float2::parse_partial::<f64, _>(text).ok()?;
    (number.abs() <= LARGEST_NUMBER).then(|| (number, &text[length..]))
}

fn boolean(text: &str) -> Option<bool> {
    if text.eq_ignore_ascii_case("true") || text == "1" {
        Some(true)
    } else {
        (text.eq_ignore_ascii_case("false") || text == "0").then_some(false)
    }
}

fn triple(text: &str) -> Option<[f64; 3]> {
    let is_separator = |byte: &u8| matches!(byte, b',' | b' ');
    let (mut triple, mut rest) = ([0.0; 3], text.as_bytes());
    for part in &mut triple {
        (*part, rest) = leading_number(&rest[rest.iter().position(|byte| !is_separator(byte))?..])?;
        rest.first().is_none_or(is_separator).then_some(())?;
    }
    rest.iter().all(is_separator).then_some(triple)
}
