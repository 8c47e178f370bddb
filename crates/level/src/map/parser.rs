//! Reads the text of a `.map` file into entities and brushes.
//!
//! ```text
//! map    = entity*
//! entity = "{" (string string | brush)* "}"
//! brush  = "{" face* "}"
//! face   = point point point texture (offset offset | axis axis) angle scale scale [n n n]
//! ```
//!
//! Offsets are the standard format, axes Valve 220's, and the last three numbers Quake II's.
//! Texture alignment is checked and dropped, since surfaces are drawn in flat colours.

use diagnostic::{Diagnostic, Source, Span};
use glam::DVec3;

use super::{Brush, Entity, Face, MIRROR, Plane, Property};
use crate::limits::{MAX_BRUSH_FACES, MAX_ENTITIES, MAX_FACES};

type Result<T> = std::result::Result<T, Diagnostic>;

pub(crate) fn parse(source: &Source) -> Result<Vec<Entity<'_>>> {
    let mut parser = Parser { source, text: source.text(), at: 0, faces: 0 };
    let mut entities = Vec::new();
    while parser.peek().is_some() {
        if entities.len() == MAX_ENTITIES {
            return Err(
                parser.error_here(format!("a map may have at most {MAX_ENTITIES} entities"))
            );
        }
        entities.push(parser.entity()?);
    }
    Ok(entities)
}

struct Parser<'a> {
    source: &'a Source,
    text: &'a str,
    at: usize,
    faces: usize,
}

impl<'a> Parser<'a> {
    fn entity(&mut self) -> Result<Entity<'a>> {
        let span = self.expect(b'{', "`{` to start an entity")?;
        let mut entity =
            Entity { source: self.source, span, properties: Vec::new(), brushes: Vec::new() };
        while !self.maybe_close(span, "entity")? {
            if self.peek() == Some(b'{') {
                entity.brushes.push(self.brush()?);
            } else {
                let key = self.string("a quoted key, a brush or `}`")?;
                let span = self.string("the key's value in quotes")?;
                entity.properties.push(Property {
                    key: self.inside(key),
                    value: self.inside(span),
                    span,
                });
            }
        }
        Ok(entity)
    }

    fn brush(&mut self) -> Result<Brush> {
        let span = self.expect(b'{', "`{`")?;
        self.peek();
        if ["patchDef", "brushDef"].iter().any(|word| self.text[self.at..].starts_with(word)) {
            return Err(self
                .error_here("Quake III's curved patches and brush primitives are not supported")
                .with_hint(
                    "save the map in the Standard or Valve format, with plain brushes only",
                ));
        }
        let mut faces: Vec<Face> = Vec::with_capacity(6);
        while !self.maybe_close(span, "brush")? {
            self.faces += 1;
            if self.faces > MAX_FACES {
                return Err(self.error_here(format!("a map may have at most {MAX_FACES} faces")));
            } else if faces.len() == MAX_BRUSH_FACES {
                return Err(
                    self.error_here(format!("a brush may have at most {MAX_BRUSH_FACES} faces"))
                );
            }
            let face = self.face()?;
            if !faces.iter().any(|known| known.plane.coincides_with(face.plane)) {
                faces.push(face);
            }
        }
        Brush::new(faces, span).map_err(|reason| Diagnostic::error(reason).at(self.source, span))
    }

    fn face(&mut self) -> Result<Face> {
        let start = self.at;
        let [first, second, third] = [self.point()?, self.point()?, self.point()?];
        let Some(normal) = (first - second).cross(third - second).try_normalize() else {
            return Err(Diagnostic::error(
                "the three points of this face are on one line, so they make no plane",
            )
            .at(self.source, Span::new(start, self.at)));
        };
        // Exact zeros and ones let boxes take the quick paths.
        let normal =
            DVec3::select(normal.abs().cmplt(DVec3::splat(1e-9)), DVec3::ZERO, normal).normalize();
        let normal = if normal.abs().max_element() > 1.0 - 1e-15 { normal.round() } else { normal };
        let plane = Plane { normal: normal * MIRROR, distance: normal.dot(second) };
        let texture = self.texture()?;
        self.alignment()?;
        Ok(Face { plane, texture })
    }

    fn point(&mut self) -> Result<DVec3> {
        self.expect(b'(', "`(` to start a point of a face")?;
        let point = DVec3::new(self.number()?, self.number()?, self.number()?);
        self.expect(b')', "`)` after a point's three numbers")?;
        Ok(point)
    }

    fn texture(&mut self) -> Result<Span> {
        if self.peek() == Some(b'"') {
            let quoted = self.string("a texture")?.range();
            return Ok(Span::new(quoted.start + 1, quoted.end - 1));
        }
        // A name may hold any sign: `{fence` and `*lava1` are common.
        let name = self.run_until(|byte| byte.is_ascii_whitespace());
        self.at = name.range().end;
        Ok(name)
    }

    fn alignment(&mut self) -> Result<()> {
        if self.peek() == Some(b'[') {
            for _ in 0..2 {
                self.expect(b'[', "`[` to start a texture axis")?;
                self.numbers(4)?;
                self.expect(b']', "`]` after a texture axis' four numbers")?;
            }
        } else {
            self.numbers(2)?;
        }
        self.numbers(3)?;
        let has_surface_flags =
            self.peek().is_some_and(|byte| byte.is_ascii_digit() || byte == b'-');
        self.numbers(if has_surface_flags { 3 } else { 0 })
    }

    fn numbers(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.number().map(drop))
    }

    fn number(&mut self) -> Result<f64> {
        self.peek();
        let span =
            self.run_until(|byte| byte.is_ascii_whitespace() || matches!(byte, b')' | b']' | b'}'));
        let word = &self.text[span.range()];
        // Nearly all are integers, which parse several times as fast.
        let number = word.parse::<i32>().map(f64::from).or_else(|_| word.parse());
        let number = number
            .ok()
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.expected("a number"))?;
        self.at = span.range().end;
        Ok(number)
    }

    /// A quoted string, with its quotes.
    fn string(&mut self, what: &str) -> Result<Span> {
        let opening = self.expect(b'"', what)?;
        let mut escaped = false;
        for (index, &byte) in self.text.as_bytes().iter().enumerate().skip(self.at) {
            // A Windows path may end in a backslash, so a quote at the end of a line always closes.
            let ends_line =
                || matches!(self.text.as_bytes().get(index + 1), None | Some(b'\r' | b'\n'));
            if byte == b'"' && (!escaped || ends_line()) {
                self.at = index + 1;
                return Ok(Span::new(opening.range().start, self.at));
            } else if byte == b'\n' {
                break;
            }
            escaped = byte == b'\\' && !escaped;
        }
        Err(Diagnostic::error("this string has no closing quote on its line")
            .at(self.source, opening))
    }

    fn inside(&self, quoted: Span) -> &'a str {
        let range = quoted.range();
        self.text[range.start + 1..range.end - 1].trim()
    }

    fn maybe_close(&mut self, opening: Span, what: &str) -> Result<bool> {
        let Some(next) = self.peek() else {
            return Err(Diagnostic::error(format!(
                "the file ends before this {what} is closed with `}}`"
            ))
            .at(self.source, opening));
        };
        self.at += usize::from(next == b'}');
        Ok(next == b'}')
    }

    fn expect(&mut self, byte: u8, what: &str) -> Result<Span> {
        if self.peek() != Some(byte) {
            return Err(self.expected(what));
        }
        self.at += 1;
        Ok(Span::new(self.at - 1, self.at))
    }

    /// Skips blanks and comments, and gives the next byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [blank, ..] if blank.is_ascii_whitespace() => self.at += 1,
                [b'/', b'/', ..] => {
                    self.at = self.run_until(|byte| matches!(byte, b'\n' | b'\r')).range().end
                }
                rest => return rest.first().copied(),
            }
        }
    }

    fn run_until(&self, ends: impl Fn(u8) -> bool) -> Span {
        let rest = &self.text.as_bytes()[self.at..];
        Span::new(self.at, self.at + rest.iter().position(|&byte| ends(byte)).unwrap_or(rest.len()))
    }

    #[cold]
    fn expected(&self, what: &str) -> Diagnostic {
        let word = self.source.slice(self.run_until(|byte| byte.is_ascii_whitespace()));
        self.error_here(match word {
            "" => format!("expected {what}, but the file ends"),
            _ => format!(
                "expected {what}, found `{}`",
                word.chars().take(24).collect::<String>().escape_debug()
            ),
        })
    }

    fn error_here(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message)
            .at(self.source, self.run_until(|byte| byte.is_ascii_whitespace()))
    }
}
