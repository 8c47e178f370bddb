//! A `.map` file as written: entities with properties and brushes.

mod brush;
mod parser;
mod polygon;

use diagnostic::{Diagnostic, Source, Span};
use glam::{DVec3, Vec3};

pub(crate) use brush::{Brush, Face};
pub(crate) use parser::parse;
pub(crate) use polygon::{Plane, Polygon, Side};

use crate::limits::MAX_COORDINATE;

/// Editors have y to the left of x and Unreal has it to the right, so y changes sign.
const MIRROR: DVec3 = DVec3::new(1.0, -1.0, 1.0);

/// A place as the editor shows it, for messages.
pub(crate) fn editor_coordinates(location: Vec3) -> String {
    let [x, y, z] = (location * MIRROR.as_vec3()).round().as_ivec3().to_array();
    format!("({x} {y} {z})")
}

#[derive(Debug)]
pub(crate) struct Property<'a> {
    key: &'a str,
    pub value: &'a str,
    /// The value with its quotes.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Entity<'a> {
    pub source: &'a Source,
    /// Its opening brace.
    pub span: Span,
    properties: Vec<Property<'a>>,
    pub brushes: Vec<Brush>,
}

impl<'a> Entity<'a> {
    pub(crate) fn property(&self, key: &str) -> Option<&Property<'a>> {
        self.properties
            .iter()
            .rfind(|property| property.key.eq_ignore_ascii_case(key) && !property.value.is_empty())
    }

    /// The place that messages about the entity point to.
    pub(crate) fn place(&self) -> Span {
        self.property("classname").map_or(self.span, |class| class.span)
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.source, self.place())
    }

    /// A number between `min` and `max`, if the key is there.
    pub(crate) fn number(&self, key: &str, min: f32, max: f32) -> Result<Option<f32>, Diagnostic> {
        let Some(property) = self.property(key) else { return Ok(None) };
        match property.value.parse() {
            Ok(number) if (min..=max).contains(&number) => Ok(Some(number)),
            _ => Err(Diagnostic::error(format!("`{key}` must be a number from {min} to {max}"))
                .at(self.source, property.span)),
        }
    }

    fn triple(&self, key: &str) -> Result<Option<Vec3>, Diagnostic> {
        let Some(property) = self.property(key) else { return Ok(None) };
        let numbers: Result<Vec<f32>, _> =
            property.value.split_whitespace().take(4).map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[x, y, z]) if [x, y, z].iter().all(|part| part.abs() <= MAX_COORDINATE) => {
                Ok(Some(Vec3::new(x, y, z)))
            }
            _ => Err(Diagnostic::error(format!(
                "`{key}` must be three numbers within {MAX_COORDINATE} of zero"
            ))
            .at(self.source, property.span)
            .with_hint(format!("write it like \"{key}\" \"128 -64 48\""))),
        }
    }

    pub(crate) fn origin(&self) -> Result<Vec3, Diagnostic> {
        let origin =
            self.triple("origin")?.ok_or_else(|| self.error("this entity needs an `origin`"))?;
        Ok(origin * MIRROR.as_vec3())
    }

    /// The editor's angle in degrees, anticlockwise from +x.
    pub(crate) fn angle(&self) -> Result<f32, Diagnostic> {
        Ok(match self.number("angle", -720.0, 720.0)? {
            Some(angle) => angle,
            None => self.triple("angles")?.map_or(0.0, |angles| angles.y),
        })
    }

    /// The way it faces, in Unreal's 65536 to a turn.
    pub(crate) fn yaw(&self) -> Result<i32, Diagnostic> {
        Ok(((-self.angle()? / 360.0 * 65536.0).round() as i32).rem_euclid(65536))
    }
}
