//! Source files and places in them.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::Diagnostic;

/// The size of the largest file that [`Source::read`] accepts.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// A range of bytes in the text of a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// Offset of the first byte.
    pub start: u32,
    /// Offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `start..end`.
    pub fn new(start: usize, end: usize) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { start: narrow(start), end: narrow(end) }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The same bytes as a range.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// A place as editors count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// The name and text of a file. Clones share the text.
///
/// The text has no byte-order mark, and its lines end in `\n` alone.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A source that is already in memory. `name` stands for it in messages.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self(Arc::new(Contents { name: name.into(), text, line_starts: OnceLock::new() }))
    }

    /// A source from UTF-8 bytes. Other bytes, such as a Latin-1 accent in a comment, become U+FFFD.
    ///
    /// # Errors
    /// If the bytes are too many, or hold a NUL as UTF-16 and binary files do.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let name = name.into();
        if bytes.len() > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(Diagnostic::error(format!("`{name}` is larger than {limit} MiB")));
        }
        if bytes.contains(&0) {
            return Err(Diagnostic::error(format!("`{name}` is not UTF-8 text"))
                .with_hint("if it was saved as UTF-16 (\"Unicode\"), save it as UTF-8"));
        }
        Ok(Self::new(name, String::from_utf8_lossy(bytes)))
    }

    /// Reads a file, as [`Source::from_bytes`] does.
    ///
    /// # Errors
    /// If the file cannot be read, is too large or is not text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let name = path.as_ref().display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Diagnostic::error(format!("cannot read `{name}`: {cause}")))?;
        Self::from_bytes(name, &bytes)
    }

    /// The path or other name that messages show.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text. Spans count its bytes.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text under `span`, or as much of it as exists.
    pub fn slice(&self, span: Span) -> &str {
        &self.text()[self.clamp(span)]
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_starts().partition_point(|&start| start <= span.start as usize)
    }

    /// The line and column at which `span` starts.
    pub fn position(&self, span: Span) -> Position {
        let line = self.line(span);
        let before = Span::new(self.line_starts()[line - 1], span.start as usize);
        Position { line, column: self.slice(before).chars().count() + 1 }
    }

    /// Line number `line`, counted from 1, without its line break. Empty past the last line.
    pub fn line_span(&self, line: usize) -> Span {
        let (starts, length) = (self.line_starts(), self.text().len());
        let index = line.saturating_sub(1);
        let start = starts.get(index).copied().unwrap_or(length);
        Span::new(start, starts.get(index + 1).map_or(length, |next| next - 1))
    }

    /// `span` together with this source.
    pub fn locate(&self, span: Span) -> Location {
        Location { source: self.clone(), span }
    }

    /// The nearest range that can index the text.
    pub(crate) fn clamp(&self, span: Span) -> Range<usize> {
        let boundary = |offset: u32| self.text().floor_char_boundary(offset as usize);
        boundary(span.start)..boundary(span.end.max(span.start))
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let after_breaks = self.text().match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl Eq for Source {}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

/// A span with its source. Displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file.
    pub source: Source,
    /// The place in it.
    pub span: Span,
}

impl Location {
    /// The text at this place.
    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line(self.span)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.source.position(self.span);
        write!(f, "{}:{line}:{column}", self.source.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_on_windows_reads_like_a_clean_one() {
        let source = Source::from_bytes("a", b"\xef\xbb\xbfa.\r\nb.\r\n").unwrap();
        assert_eq!(source.text(), "a.\nb.\n");
    }

    #[test]
    fn utf16_is_refused_by_name() {
        let error = Source::from_bytes("a.asl", b"\xff\xfea\0.\0").unwrap_err();
        assert_eq!(error.to_string(), "`a.asl` is not UTF-8 text");
    }

    #[test]
    fn columns_count_characters() {
        let source = Source::new("a", "one\nčaj x");
        assert_eq!(source.position(Span::new(9, 10)), Position { line: 2, column: 5 });
        assert_eq!(source.slice(source.line_span(1)), "one");
        assert_eq!(source.slice(source.line_span(7)), "");
    }

    #[test]
    fn a_stray_span_is_clamped() {
        assert_eq!(Source::new("a", "čaj").slice(Span::new(1, 99)), "čaj");
    }
}
