//! Diagnostics as people read them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Diagnostic, Label, Severity};

impl Diagnostic {
    /// The message with its source lines, as plain text with no final line break.
    pub fn render(&self) -> String {
        Renderer::plain().render(&[self.group()])
    }

    /// The same in colour, for a terminal.
    pub fn render_styled(&self) -> String {
        Renderer::styled().render(&[self.group()])
    }

    fn group(&self) -> Group<'_> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let by_file = self.labels.chunk_by(|a, b| a.location.source == b.location.source);
        Group::with_title(level.primary_title(&self.message))
            .elements(by_file.enumerate().map(|(index, labels)| snippet(labels, index == 0)))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.hint.iter().map(|hint| Level::HELP.message(hint)))
    }
}

/// Only the lines that `labels` touch go to the renderer, whose time grows with its input.
fn snippet(labels: &[Label], holds_fault: bool) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    let source = &labels[0].location.source;
    let marked = labels.iter().fold(labels[0].location.span, |all, l| all.to(l.location.span));
    let first_line = source.line(marked);
    let last_line = source.line(crate::Span { start: marked.end, end: marked.end });
    let shown = source.line_span(first_line).to(source.line_span(last_line));
    let offset = shown.start as usize;

    let annotations = labels.iter().enumerate().map(|(index, label)| {
        let is_fault = holds_fault && index == 0;
        let kind = if is_fault { AnnotationKind::Primary } else { AnnotationKind::Context };
        let range = source.clamp(label.location.span);
        kind.span(range.start - offset..range.end - offset)
            .label(Some(label.text.as_str()).filter(|text| !text.is_empty()))
    });
    Snippet::source(source.slice(shown))
        .path(source.name())
        .line_start(first_line)
        .annotations(annotations)
}

#[cfg(test)]
mod tests {
    use crate::{Diagnostic, Source, Span};

    #[test]
    fn an_error_shows_file_line_and_hint() {
        let source = Source::new("bot.asl", "!go.\n+!go <- .prnt(a).\n");
        let error = Diagnostic::error("unknown").at(&source, Span::new(13, 18)).with_hint("try");
        let expected = "\
error: unknown
 --> bot.asl:2:9
  |
2 | +!go <- .prnt(a).
  |         ^^^^^
  |
  = help: try";
        assert_eq!(error.render(), expected);
    }

    #[test]
    fn any_span_can_be_shown() {
        for text in ["", "\n", "č\n\nx", "a\n"] {
            let source = Source::new("f", text);
            for (start, end) in (0..7).flat_map(|start| (0..7).map(move |end| (start, end))) {
                let error = Diagnostic::error("bad").at(&source, Span::new(start, end));
                assert!(error.render().starts_with("error: bad"));
            }
        }
    }
}
