//! Failures, explained.

use agentspeak::{Failure, FrameReport, Rejection};
use diagnostic::{Diagnostic, Location};

/// How many rejected plans a report marks.
const MOST_REJECTIONS: usize = 12;

/// How many characters of a term or a line of source are quoted.
const MOST_QUOTED: usize = 100;

/// Explains a failure that no plan of `agent` handled.
///
/// The report shows the step that failed; each plan that was considered, with the part of its
/// context that was false; and the goals that were under way, with their bindings.
pub fn explain_failure(agent: &str, failure: &Failure) -> Diagnostic {
    let report = describe(failure);
    let message = format!("agent `{agent}`: {}", report.message);
    Diagnostic { message, hint: what_follows(failure), ..report }
}

fn what_follows(failure: &Failure) -> Option<String> {
    if let Some(event) = failure.goal.as_ref().filter(|event| event.kind.is_failure()) {
        let goal = event.literal.name()?;
        return Some(format!("no failure plan for `{goal}` applies, and outer ones are not tried"));
    }
    if failure.error.id().as_name() == Some("no_relevant") {
        return Some(
            "`fraglog check` finds goals that are misspelt or have the wrong arity".into(),
        );
    }
    let goal = failure.stack.iter().map(|frame| &frame.trigger).find(|t| t.kind.is_goal())?;
    let arguments = if goal.literal.arguments().is_empty() { "" } else { "(…)" };
    let name = goal.literal.name()?;
    Some(format!("the intention is dropped; a plan for `-!{name}{arguments}` could recover"))
}

/// The failure's cause, place and stack.
pub(crate) fn describe(failure: &Failure) -> Diagnostic {
    // The error's own message is for programs, and so is worded as in Jason.
    let said = failure.error.message();
    let goal = failure.goal.as_ref().filter(|event| event.kind.is_goal()).map(quote);
    let step = failure.location.as_ref().map(|step| first_line(step.text()));
    let message = match (failure.error.id().as_name().unwrap_or_default(), goal, step) {
        ("no_applicable", Some(goal), _) => format!("no applicable plan for `{goal}`"),
        ("no_relevant", Some(goal), _) => format!("there is no plan for `{goal}`"),
        ("constraint_failed", _, Some(step)) => format!("`{step}` is false"),
        ("test_goal_failed", _, Some(step)) => format!("`{step}` has no answer"),
        (_, _, Some(step)) if said.is_empty() => format!("`{step}` failed"),
        (id, _, _) if said.is_empty() => format!("a goal failed with `error({id})`"),
        _ => said.to_owned(),
    };
    let mut report = Diagnostic::error(message);
    let steps = failure.stack.iter().map(|frame| &frame.step);
    if let Some(step) = failure.location.iter().chain(steps).find(|step| is_users(step)) {
        report = report.with_label(&step.source, step.span, error_label(failure));
    }
    let rejections = failure.rejections.iter().filter(|rejection| is_users(&rejection.plan));
    for rejection in rejections.clone().take(MOST_REJECTIONS) {
        let place = rejection.condition.as_ref().map_or(&rejection.plan, |(place, _)| place);
        report = report.with_label(&place.source, place.span, reason(rejection));
    }
    if let more @ 1.. = rejections.count().saturating_sub(MOST_REJECTIONS) {
        report = report.with_note(format!("{more} more plans did not apply"));
    }
    with_stack(report, &failure.stack, failure.omitted_frames)
}

/// Adds a note that lists `frames`, innermost first.
pub(crate) fn with_stack(report: Diagnostic, frames: &[FrameReport], omitted: usize) -> Diagnostic {
    let mut lines = Vec::new();
    for frame in frames.iter().filter(|frame| is_users(&frame.step)) {
        let (file, line) = (frame.step.source.name(), frame.step.line());
        lines.push(format!("in {}", quote(&frame.trigger)));
        lines.push(format!("    {file}:{line}: {}", first_line(frame.step.text())));
        let bound = frame.bindings.iter().filter(|(_, value)| !value.is_variable());
        let bindings: Vec<_> =
            bound.map(|(name, value)| format!("{name} = {}", quote(value))).collect();
        if !bindings.is_empty() {
            lines.push(format!("    where {}", bindings.join(", ")));
        }
    }
    if omitted > 0 {
        lines.push(format!("and {omitted} more goals"));
    }
    if lines.is_empty() { report } else { report.with_note(lines.join("\n")) }
}

/// Why a plan was not chosen.
pub(crate) fn reason(rejection: &Rejection) -> String {
    match &rejection.condition {
        Some((_, condition)) => {
            let text = quote(condition);
            let bare = text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
            format!("`{}` is false", bare.unwrap_or(&text))
        }
        None => "its trigger does not match".to_owned(),
    }
}

/// What a `-!` plan could match on.
fn error_label(failure: &Failure) -> String {
    let more =
        failure.error.annotations().iter().map(|annotation| format!(", {}", quote(annotation)));
    format!("error({}){}", failure.error.id(), more.collect::<String>())
}

fn is_users(place: &Location) -> bool {
    !place.source.name().starts_with('$')
}

/// A term, cut short if it is long, and without the annotation that nearly every goal has.
fn quote(term: &impl std::fmt::Display) -> String {
    first_line(&term.to_string().replace("[source(self)]", ""))
}

/// The start of `text`, with `…` if there is more.
pub(crate) fn first_line(text: &str) -> String {
    let line: String =
        text.chars().take_while(|&letter| letter != '\n').take(MOST_QUOTED).collect();
    if line.len() < text.len() { format!("{} …", line.trim_end()) } else { line }
}
