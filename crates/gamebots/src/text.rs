//! The text form: `TYPE {Name value} {Name value}`, ended by CR LF.

use std::fmt::Write;

use crate::{Attribute, Kind, Record, Value};

/// Which protocol the other end speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// GameBots2004 as it is.
    #[default]
    Classic,
    /// With fraglog's additions.
    Extended,
}

/// Why a line could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// Nothing stands before the first attribute.
    #[error("the line does not start with a message type")]
    NoType,
    /// A brace is left open.
    #[error("an attribute has no closing brace")]
    Unclosed,
    /// A value does not fit its attribute.
    #[error("{line}'s {attribute} must be {expected}, not {found:?}")]
    BadValue {
        /// The type of the line.
        line: &'static str,
        /// The name of the attribute.
        attribute: &'static str,
        /// The type of the attribute.
        expected: Kind,
        /// The start of the value.
        found: String,
    },
}

/// One line of the protocol: a [`Message`](crate::Message) or a [`Command`](crate::Command).
pub trait Line: Sized {
    /// The types that are known.
    const NAMES: &'static [&'static str];

    /// A line of this type, in any letter case, with default attributes.
    fn named(name: &str) -> Self;

    /// Its type, such as `SLF`.
    fn name(&self) -> &str;

    /// Its attributes.
    fn record(&self) -> &dyn Record;

    /// Its attributes, to change them.
    fn record_mut(&mut self) -> &mut dyn Record;

    /// Makes its values what a reader of its text form would get, so that a match is the same
    /// in one process and over TCP.
    fn round(&mut self);

    /// Reads one line, with or without its line end.
    ///
    /// As on the real server, the first attribute of a name wins, and an empty one is absent.
    fn parse(line: &str) -> Result<Self, ParseError> {
        let start = line.bytes().position(|byte| byte == b'{').unwrap_or(line.len());
        let name = line[..start].trim_ascii();
        if name.is_empty() {
            return Err(ParseError::NoType);
        }
        let mut parsed = Self::named(name);
        read_attributes(&line[start..], parsed.record_mut())?;
        Ok(parsed)
    }

    /// Appends the line and CR LF to `out`, or nothing if the dialect lacks its type.
    ///
    /// Braces and line ends in values are replaced, so no text can add an attribute or a line.
    fn write(&self, dialect: Dialect, out: &mut String) {
        write_line(self.name(), self.record(), dialect, out);
    }
}

fn read_attributes(mut rest: &str, record: &mut dyn Record) -> Result<(), ParseError> {
    let schema = record.schema();
    let mut seen = 0_u64;
    let mut expected = 0;
    while let Some(open) = rest.bytes().position(|byte| byte == b'{') {
        rest = &rest[open + 1..];
        let close = memchr::memchr(b'}', rest.as_bytes()).ok_or(ParseError::Unclosed)?;
        let attribute = &rest[..close];
        rest = &rest[close + 1..];
        let Some(space) = attribute.bytes().position(|byte| byte == b' ') else { continue };
        let (name, text) = (&attribute[..space], &attribute[space + 1..]);
        if name.is_empty() || text.is_empty() {
            continue;
        }
        // Attributes mostly come in the order of their definition.
        let in_order =
            schema.attributes.get(expected).is_some_and(|attribute| attribute.name == name);
        match if in_order { Some(expected) } else { schema.position(name) } {
            Some(index) if seen & (1 << index) != 0 => {}
            Some(index) => {
                record.set_at(index, text)?;
                seen |= 1 << index;
                expected = index + 1;
            }
            None => record.set(name, text)?,
        }
    }
    Ok(())
}

fn write_line(name: &str, record: &dyn Record, dialect: Dialect, out: &mut String) {
    let wanted: fn(&Attribute) -> bool = match dialect {
        Dialect::Classic if record.schema().extension => return,
        Dialect::Classic => |attribute| !attribute.extension,
        Dialect::Extended => |_| true,
    };
    // Writing to a `String` cannot fail.
    let _ = write!(out, "{}", Value::Text(name));
    record.for_each_where(wanted, &mut |name, value| {
        let _ = write!(out, " {{{} {value}}}", Value::Text(name));
    });
    out.push_str("\r\n");
}
