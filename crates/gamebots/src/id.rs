use std::{borrow::Borrow, fmt, ops::Deref};

use smol_str::SmolStr;

/// Free text, such as a player's name. Cloning it never allocates.
pub type Text = SmolStr;

/// The opaque name of an object or a class, such as `DM-Deck17.PathNode111`.
///
/// Cloning it never allocates. The default, [`Id::NONE`], means no object.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(SmolStr);

impl Id {
    /// No object.
    pub const NONE: Id = Id(SmolStr::new_inline("None"));

    /// An id with this text.
    pub fn new(text: impl AsRef<str>) -> Id {
        Id(SmolStr::new(text))
    }

    /// An id that is known when compiling, such as a class name.
    pub const fn from_static(text: &'static str) -> Id {
        Id(SmolStr::new_static(text))
    }

    /// The id as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The id, unless it means no object.
    pub fn object(&self) -> Option<&Id> {
        (self.as_str() != "None").then_some(self)
    }
}

impl Default for Id {
    fn default() -> Id {
        Id::NONE
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Id {
        Id::new(text)
    }
}

impl From<String> for Id {
    fn from(text: String) -> Id {
        Id::new(text)
    }
}

impl PartialEq<str> for Id {
    fn eq(&self, text: &str) -> bool {
        self.as_str() == text
    }
}

impl PartialEq<&str> for Id {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
