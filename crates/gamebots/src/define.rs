//! The macros that turn one definition into a struct, its text form and its reflection.

macro_rules! is_extension {
    () => {
        false
    };
    (extension) => {
        true
    };
}

/// Defines structs as `Name "WIRE" { "Attribute" field: Type, … }`.
///
/// An `Option` is written only when it is set. `[extension]` marks what GameBots2004 lacks.
macro_rules! records {
    ($(
        $(#[$doc:meta])*
        $record:ident $wire:literal $([$extension:ident])? {
            $($(#[$field_doc:meta])* $attribute:literal $field:ident: $type:ty $([$field_extension:ident])?),* $(,)?
        }
    )*) => {$(
        #[doc = concat!("`", $wire, "`:")]
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $record {
            $(#[doc = concat!("`", $attribute, "`.")] $(#[$field_doc])* pub $field: $type,)*
            /// Attributes that this definition does not have.
            pub extra: $crate::Extra,
        }

        impl $record {
            /// The word that starts its line.
            pub const NAME: &'static str = $wire;

            #[inline]
            pub(crate) fn round(&mut self) {
                $($crate::Field::round(&mut self.$field);)*
            }
        }

        impl $crate::Record for $record {
            fn schema(&self) -> &'static $crate::Schema {
                &$crate::Schema {
                    name: $wire,
                    extension: is_extension!($($extension)?),
                    attributes: &[$($crate::Attribute {
                        name: $attribute,
                        extension: is_extension!($($field_extension)?),
                    }),*],
                }
            }

            fn field(&self, index: usize) -> &dyn $crate::Field {
                let fields: &[fn(&Self) -> &dyn $crate::Field] = &[$(|this| &this.$field),*];
                fields[index](self)
            }

            fn field_mut(&mut self, index: usize) -> &mut dyn $crate::Field {
                let fields: &[fn(&mut Self) -> &mut dyn $crate::Field] = &[$(|this| &mut this.$field),*];
                fields[index](self)
            }

            fn extra(&self) -> &$crate::Extra {
                &self.extra
            }

            fn extra_mut(&mut self) -> &mut $crate::Extra {
                &mut self.extra
            }
        }
    )*};
}

/// Defines an enum with a variant for each record, of the same name, and implements `Line`.
macro_rules! lines {
    (
        $(#[$doc:meta])*
        $lines:ident { $($record:ident),* $(,)? }
        boxed { $($large:ident),* $(,)? }
        $(also $alias:literal => $aliased:ident;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $lines {
            $(#[doc = concat!("See [`", stringify!($record), "`].")] $record($record),)*
            $(#[doc = concat!("See [`", stringify!($large), "`].")] $large(Box<$large>),)*
            /// A type that this crate does not know.
            Unknown($crate::Unknown),
        }

        $(impl From<$record> for $lines {
            #[inline]
            fn from(record: $record) -> $lines {
                $lines::$record(record)
            }
        })*

        $(impl From<$large> for $lines {
            fn from(record: $large) -> $lines {
                $lines::$large(Box::new(record))
            }
        })*

        impl $crate::Line for $lines {
            const NAMES: &'static [&'static str] = &[$($record::NAME,)* $($large::NAME,)*];

            fn named(name: &str) -> $lines {
                match name {
                    $($record::NAME => $record::default().into(),)*
                    $($large::NAME => $large::default().into(),)*
                    $($alias => $aliased::default().into(),)*
                    _ => match Self::NAMES.iter().chain(&[$($alias),*]).find(|known| known.eq_ignore_ascii_case(name)) {
                        Some(known) => Self::named(known),
                        None => $lines::Unknown($crate::Unknown { name: name.into(), extra: Vec::new() }),
                    },
                }
            }

            fn name(&self) -> &str {
                match self {
                    $($lines::$record(_) => $record::NAME,)*
                    $($lines::$large(_) => $large::NAME,)*
                    $lines::Unknown(unknown) => &unknown.name,
                }
            }

            fn record(&self) -> &dyn $crate::Record {
                match self {
                    $($lines::$record(record) => record,)*
                    $($lines::$large(record) => &**record,)*
                    $lines::Unknown(unknown) => unknown,
                }
            }

            fn record_mut(&mut self) -> &mut dyn $crate::Record {
                match self {
                    $($lines::$record(record) => record,)*
                    $($lines::$large(record) => &mut **record,)*
                    $lines::Unknown(unknown) => unknown,
                }
            }

            fn round(&mut self) {
                match self {
                    $($lines::$record(record) => record.round(),)*
                    $($lines::$large(record) => record.round(),)*
                    $lines::Unknown(_) => {}
                }
            }
        }

        impl std::fmt::Display for $lines {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut text = String::new();
                $crate::Line::write(self, $crate::Dialect::Extended, &mut text);
                f.write_str(text.trim_end())
            }
        }
    };
}
