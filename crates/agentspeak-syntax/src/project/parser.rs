//! Reads `.mas2j` text. Unlike Jason, it takes the sections in any order and any file name.

use diagnostic::{Diagnostic, Diagnostics, Source, Span};

use super::{AgentOption, AgentSpec, Class, MAX_COPIES, Project};
use crate::lexer::{Kind, blank_length, decode_string, first_token};
use crate::{MAX_ERRORS, MAX_NESTING};

const SECTIONS: [&str; 7] = [
    "infrastructure",
    "environment",
    "executionControl",
    "agents",
    "directives",
    "classpath",
    "aslSourcePath",
];
const CLASS_KEYWORDS: [&str; 3] = ["agentClass", "agentArchClass", "beliefBaseClass"];

type Parsed<T> = Result<T, Diagnostic>;

/// Parses a project file.
///
/// # Errors
/// With each faulty entry, or the first fault outside an entry.
pub fn parse(source: &Source) -> Result<Project, Diagnostics> {
    let mut parser =
        Parser { source, at: 0, last: Span::default(), errors: Diagnostics::default() };
    parser.take(0);
    match parser.project() {
        Ok(project) if parser.errors.is_empty() => return Ok(project),
        Ok(_) => {}
        Err(error) => parser.errors.push(error),
    }
    Err(parser.errors)
}

struct Parser<'a> {
    source: &'a Source,
    /// The offset of the next thing that is not blank.
    at: usize,
    /// What was taken last.
    last: Span,
    errors: Diagnostics,
}

impl<'a> Parser<'a> {
    fn project(&mut self) -> Parsed<Project> {
        if self.peek_word() != "MAS" {
            return Err(self
                .unexpected("`MAS`")
                .with_hint("a project is `MAS name { agents: … }`"));
        }
        self.take("MAS".len());
        let mut project =
            Project { name: self.word("the project's name")?.into(), ..Project::default() };
        self.expect('{')?;
        while !self.eat('}') {
            self.section(&mut project)?;
        }
        if self.rest().is_empty() { Ok(project) } else { Err(self.unexpected("nothing more")) }
    }

    fn section(&mut self, project: &mut Project) -> Parsed<()> {
        let name = self.peek_word();
        if !SECTIONS.contains(&name) {
            return Err(self
                .unexpected("a section, such as `agents:`, or `}`")
                .suggesting(name, SECTIONS));
        }
        self.take(name.len());
        self.expect(':')?;
        match name {
            "infrastructure" => project.infrastructure = Some(self.hosted_class()?),
            "environment" => project.environment = Some(self.hosted_class()?),
            "executionControl" => project.execution_control = Some(self.hosted_class()?),
            "agents" => self.entries(&mut project.agents, Self::agent)?,
            "directives" => self.entries(&mut project.directives, Self::directive)?,
            "classpath" => self.entries(&mut project.class_paths, Self::string)?,
            _ => self.entries(&mut project.source_paths, Self::string)?,
        }
        Ok(())
    }

    /// One or more entries, each ended by `;`. A faulty one is reported and skipped.
    fn entries<T>(&mut self, entries: &mut Vec<T>, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<()> {
        loop {
            match rule(self).and_then(|entry| self.expect(';').map(|()| entry)) {
                Ok(entry) => entries.push(entry),
                Err(error) => match self.rest().find(';') {
                    Some(end) if self.errors.len() < MAX_ERRORS => {
                        self.errors.push(error);
                        self.take(end + 1);
                    }
                    _ => return Err(error),
                },
            }
            if self.rest().is_empty() || self.rest().starts_with('}') || self.at_section() {
                return Ok(());
            }
        }
    }

    fn at_section(&self) -> bool {
        let after = &self.rest()[self.peek_word().len()..];
        after[blank_length(after)..].starts_with(':')
    }

    fn agent(&mut self) -> Parsed<AgentSpec> {
        if !self.rest().starts_with(|c: char| c.is_ascii_lowercase()) {
            return Err(self
                .unexpected("an agent's name")
                .with_hint("it starts with a small letter"));
        }
        let name = self.word("an agent's name")?;
        let start = self.last;
        let source = self.file_name()?.unwrap_or_else(|| format!("{name}.asl"));
        let span = start.to(self.last);
        let mut agent =
            AgentSpec { name: name.into(), source, count: 1, span, ..AgentSpec::default() };
        loop {
            if self.eat('[') {
                agent.options.append(&mut self.options()?);
            } else if self.eat('#') {
                agent.count = self.count()?;
            } else if CLASS_KEYWORDS.contains(&self.peek_word()) {
                self.take(self.peek_word().len());
                agent.classes.push(self.class(0)?);
            } else if !self.eat_host()? {
                return Ok(agent);
            }
        }
    }

    fn file_name(&mut self) -> Parsed<Option<String>> {
        if self.rest().starts_with('"') {
            return self.string().map(Some);
        }
        let is_path = |c: char| c.is_alphanumeric() || "_-./\\:$".contains(c);
        let name = self.peek_while(is_path);
        let name = &name[..name.find("//").or(name.find("/*")).unwrap_or(name.len())];
        if name.is_empty() || name == "at" || CLASS_KEYWORDS.contains(&name) || self.at_heading() {
            return Ok(None);
        }
        self.take(name.len());
        let has_extension = name.rsplit(['/', '\\']).next().is_some_and(|file| file.contains('.'));
        Ok(Some(if has_extension { name.into() } else { format!("{name}.asl") }))
    }

    fn at_heading(&self) -> bool {
        SECTIONS.contains(&self.peek_word()) && self.at_section()
    }

    fn count(&mut self) -> Parsed<usize> {
        let word = self.peek_word();
        let count = word.parse().ok().filter(|&count| count <= MAX_COPIES);
        let count =
            count.ok_or_else(|| self.unexpected(&format!("a number up to {MAX_COPIES}")))?;
        self.take(word.len());
        Ok(count)
    }

    fn options(&mut self) -> Parsed<Vec<AgentOption>> {
        let mut options = Vec::new();
        loop {
            let key = self.word("an option, such as `beliefs`")?;
            self.expect('=')?;
            let value = match self.rest().starts_with('"') {
                true => self.string()?,
                false => self.word("a value")?.into(),
            };
            self.check_option(key, &value)?;
            options.push(AgentOption { key: key.into(), value, span: self.last });
            if !self.eat(',') {
                return self.expect(']').map(|()| options);
            }
        }
    }

    fn check_option(&self, key: &str, value: &str) -> Parsed<()> {
        let choices: &[&str] = match key {
            "events" => &["discard", "requeue", "retrieve"],
            "intBels" => &["sameFocus", "newFocus"],
            "synchronised" => &["true", "false"],
            "nrcbp" | "verbose" if value.parse::<u32>().is_err() => {
                let error = Diagnostic::error(format!("`{key}` takes a whole number"));
                return Err(error.at(self.source, self.last));
            }
            _ => return Ok(()),
        };
        if choices.contains(&value) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("`{key}` is one of {}", choices.join(", ")));
        Err(error.at(self.source, self.last).suggesting(value, choices))
    }

    fn directive(&mut self) -> Parsed<Class> {
        self.word("the directive's name")?;
        self.expect('=')?;
        self.class(0)
    }

    fn hosted_class(&mut self) -> Parsed<Class> {
        let class = self.class(0)?;
        self.eat_host()?;
        Ok(class)
    }

    /// `at "host"` says where JADE would run something; here all runs in one process.
    fn eat_host(&mut self) -> Parsed<bool> {
        let has_host = self.peek_word() == "at";
        if has_host {
            self.take("at".len());
            self.string()?;
        }
        Ok(has_host)
    }

    fn class(&mut self, depth: usize) -> Parsed<Class> {
        if self.at_heading() {
            return Err(self.unexpected("a class name"));
        }
        let name = self.word("a class name")?.into();
        let start = self.last;
        let arguments = if self.eat('(') { self.arguments(')', depth + 1)? } else { Vec::new() };
        Ok(Class { name, arguments, span: start.to(self.last) })
    }

    fn arguments(&mut self, closer: char, depth: usize) -> Parsed<Vec<String>> {
        if depth > MAX_NESTING {
            let error =
                Diagnostic::error(format!("this is nested more than {MAX_NESTING} levels deep"));
            return Err(error.at(self.source, self.last));
        }
        let mut arguments = Vec::new();
        while !self.eat(closer) {
            if !arguments.is_empty() && !self.eat(',') {
                return Err(self.unexpected(&format!("`,` or `{closer}`")));
            }
            let start = self.at;
            if self.eat('[') {
                self.arguments(']', depth + 1)?;
            } else if let (Kind::Number, length) = first_token(self.rest()) {
                self.take(length);
            } else if self.rest().starts_with('"') {
                self.string()?;
            } else {
                self.class(depth)?;
            }
            arguments.push(self.source.text()[start..self.last.end as usize].into());
        }
        Ok(arguments)
    }

    fn string(&mut self) -> Parsed<String> {
        match first_token(self.rest()) {
            (Kind::String, length) => Ok(decode_string(self.take(length))),
            _ => Err(self.unexpected("a string")),
        }
    }

    fn word(&mut self, expected: &str) -> Parsed<&'a str> {
        match self.peek_word() {
            "" => Err(self.unexpected(expected)),
            word => Ok(self.take(word.len())),
        }
    }

    fn peek_word(&self) -> &'a str {
        self.peek_while(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.')
    }

    fn peek_while(&self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.rest().split(|c| !belongs(c)).next().unwrap_or_default()
    }

    fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, after) = self.rest().split_at(length);
        self.last = Span::new(self.at, self.at + length);
        self.at += length + blank_length(after);
        taken
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        if found {
            self.take(1);
        }
        found
    }

    fn expect(&mut self, mark: char) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    fn unexpected(&self, expected: &str) -> Diagnostic {
        let (kind, length) = first_token(self.rest());
        let span = Span::new(self.at, self.at + length.max(self.peek_word().len()));
        let (found, span) = match kind {
            Kind::Flawed(flaw) if !self.rest().starts_with('#') => {
                return flaw.explain(self.source, span);
            }
            Kind::End => ("the end of the file".to_owned(), self.last),
            _ => (format!("`{:.40}`", self.source.slice(span)), span),
        };
        Diagnostic::error(format!("expected {expected}, found {found}")).at(self.source, span)
    }
}
