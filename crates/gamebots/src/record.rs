//! Reflection: the attributes of any message or command, by name.

use crate::{Field, Kind, ParseError, Text, Value};

/// Attributes that the definition does not have, as names and texts.
pub type Extra = Vec<(Text, Text)>;

/// The definition of a message or command.
#[derive(Debug)]
pub struct Schema {
    /// The word that starts its line, such as `SLF`.
    pub name: &'static str,
    /// Whether GameBots2004 lacks it.
    pub extension: bool,
    /// Its attributes, in the order in which they are written.
    pub attributes: &'static [Attribute],
}

/// The definition of an attribute.
#[derive(Debug)]
pub struct Attribute {
    /// Its name on the wire, or the prefix of a group.
    pub name: &'static str,
    /// Whether GameBots2004 lacks it.
    pub extension: bool,
}

/// A message or command of a type that this crate does not know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unknown {
    /// What stands before its first attribute.
    pub name: Text,
    /// Its attributes.
    pub extra: Extra,
}

/// A set of named attributes: the body of a message or command.
pub trait Record {
    /// Its definition.
    fn schema(&self) -> &'static Schema;

    /// The field of the attribute at this place in the schema.
    fn field(&self, index: usize) -> &dyn Field;

    /// As [`Record::field`], to change it.
    fn field_mut(&mut self, index: usize) -> &mut dyn Field;

    /// The attributes that the schema does not have.
    fn extra(&self) -> &Extra;

    /// As [`Record::extra`], to change them.
    fn extra_mut(&mut self) -> &mut Extra;
}

impl dyn Record + '_ {
    /// Calls `visit` with the name and value of each attribute that is present.
    pub fn for_each(&self, visit: &mut dyn FnMut(&str, Value<'_>)) {
        self.for_each_where(|_| true, visit);
    }

    pub(crate) fn for_each_where(
        &self,
        wanted: fn(&Attribute) -> bool,
        visit: &mut dyn FnMut(&str, Value<'_>),
    ) {
        for (index, attribute) in
            self.schema().attributes.iter().enumerate().filter(|(_, each)| wanted(each))
        {
            let field = self.field(index);
            if let Some(value) = field.value() {
                visit(attribute.name, value);
            } else if let Some(group) = field.group() {
                group.for_each(&mut |name, value| {
                    visit(&format!("{}{name}", attribute.name), value)
                });
            }
        }
        for (name, text) in self.extra() {
            visit(name, Value::Text(text));
        }
    }

    /// The type of the attribute with this name in any letter case, if the schema has it.
    pub fn kind_of(&self, name: &str) -> Option<Kind> {
        Some(self.field(self.schema().position(name)?).kind())
    }

    /// Sets an attribute from its text form. One that the schema does not have is kept as text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ParseError> {
        if let Some(index) = self.schema().position(name) {
            return self.set_at(index, text);
        }
        for (index, attribute) in self.schema().attributes.iter().enumerate() {
            if let Some(member) =
                name.strip_prefix(attribute.name).filter(|member| !member.is_empty())
                && let Some(group) = self.field_mut(index).group_mut()
            {
                return group.set(member, text);
            }
        }
        self.extra_mut().push((name.into(), text.into()));
        Ok(())
    }

    #[inline]
    pub(crate) fn set_at(&mut self, index: usize, text: &str) -> Result<(), ParseError> {
        self.field_mut(index).read(text).ok_or_else(|| ParseError::BadValue {
            line: self.schema().name,
            attribute: self.schema().attributes[index].name,
            expected: self.field(index).kind(),
            found: text.chars().take(40).collect(),
        })
    }
}

impl Schema {
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }
}

impl Record for Unknown {
    fn schema(&self) -> &'static Schema {
        &Schema { name: "", extension: false, attributes: &[] }
    }

    fn field(&self, _: usize) -> &dyn Field {
        &self.name
    }

    fn field_mut(&mut self, _: usize) -> &mut dyn Field {
        &mut self.name
    }

    fn extra(&self) -> &Extra {
        &self.extra
    }

    fn extra_mut(&mut self) -> &mut Extra {
        &mut self.extra
    }
}
