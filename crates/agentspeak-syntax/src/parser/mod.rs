//! A recursive-descent parser that reports every error in a file.
//!
//! A rule that fails records its diagnostic and returns [`Reported`]; the loop over clauses then
//! skips to the start of the next one. Nothing is parsed twice.

mod body;
mod clause;
mod term;

use diagnostic::{Diagnostic, Diagnostics, Source, Span};

use crate::ast::{Item, Plan, Term, Trigger};
use crate::lexer::{Fixed, Kind, Token, tokenize};
use crate::load::Scope;

/// How deep terms, blocks and directives may nest in source text.
pub const MAX_NESTING: usize = 200;

/// The number of errors after which the rest of a file is not read.
pub const MAX_ERRORS: usize = 100;

/// Parses one file, with no regard to what its directives mean. Clauses with errors are left out.
pub fn parse(source: &Source) -> (Vec<Item>, Diagnostics) {
    let mut parser = Parser::new(source);
    let items = parser.file();
    (items, parser.errors)
}

/// Parses one term or formula, in the default namespace.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_term(text: &str) -> Result<Term, Diagnostic> {
    let mut term = parse_fragment(text, |parser| parser.formula())?;
    Scope::default().resolve_formula(&mut term);
    Ok(term)
}

/// Parses any number of terms with commas between them, as in `a, b(1)`.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_terms(text: &str) -> Result<Vec<Term>, Diagnostic> {
    let mut terms = parse_fragment(text, |parser| match parser.peek().kind {
        Kind::End => Ok(Vec::new()),
        _ => parser.separated(Fixed::Comma, Parser::formula),
    })?;
    terms.iter_mut().for_each(|term| Scope::default().resolve_formula(term));
    Ok(terms)
}

/// Parses one plan. The final full stop may be missing.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_plan(text: &str) -> Result<Plan, Diagnostic> {
    let mut plan = parse_fragment(text, |parser| {
        parser.may_end_without_dot = true;
        parser.plan()
    })?;
    Scope::default().resolve_plan(&mut plan);
    Ok(plan)
}

/// Parses one trigger, such as `+!goal(X)`.
///
/// # Errors
/// If `text` is anything else.
pub fn parse_trigger(text: &str) -> Result<Trigger, Diagnostic> {
    let mut trigger = parse_fragment(text, |parser| parser.trigger())?;
    Scope::default().resolve_literal(&mut trigger.literal);
    Ok(trigger)
}

fn parse_fragment<T>(
    text: &str,
    rule: impl FnOnce(&mut Parser<'_>) -> Parsed<T>,
) -> Result<T, Diagnostic> {
    let source = Source::new("<text>", text);
    let mut parser = Parser::new(&source);
    let parsed = rule(&mut parser);
    if parsed.is_ok() && parser.peek().kind != Kind::End {
        parser.unexpected("nothing more");
    }
    match parsed {
        Ok(value) if parser.errors.is_empty() => Ok(value),
        _ => Err(parser.errors.swap_remove(0)),
    }
}

/// Proof that a diagnostic has been recorded.
struct Reported;

type Parsed<T> = Result<T, Reported>;

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    /// The greatest depth in the arithmetic being read, whose operators push earlier operands down.
    deepest: usize,
    may_end_without_dot: bool,
    errors: Diagnostics,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source) -> Self {
        Self {
            source,
            tokens: tokenize(source.text()),
            next: 0,
            depth: 0,
            deepest: 0,
            may_end_without_dot: false,
            errors: Diagnostics::default(),
        }
    }

    fn peek(&self) -> Token {
        self.tokens[self.next]
    }

    fn peek_ahead(&self, distance: usize) -> Token {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    /// The reserved word or punctuation `distance` tokens ahead.
    fn fixed(&self, distance: usize) -> Option<Fixed> {
        match self.peek_ahead(distance).kind {
            Kind::Fixed(fixed) => Some(fixed),
            _ => None,
        }
    }

    fn at(&self, fixed: Fixed) -> bool {
        self.fixed(0) == Some(fixed)
    }

    fn advance(&mut self) -> Token {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    fn eat(&mut self, fixed: Fixed) -> bool {
        let found = self.at(fixed);
        self.next += usize::from(found);
        found
    }

    fn text(&self, token: Token) -> &'a str {
        &self.source.text()[token.span.range()]
    }

    fn previous_span(&self) -> Span {
        self.tokens[self.next.saturating_sub(1)].span
    }

    /// From `start` to the last token read.
    fn span_from(&self, start: Span) -> Span {
        start.to(self.previous_span())
    }

    fn at_left_margin(&self) -> bool {
        let before = &self.source.text()[..self.peek().span.start as usize];
        before.is_empty() || before.ends_with('\n')
    }

    fn separated<T>(&mut self, by: Fixed, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut parts = vec![rule(self)?];
        while self.eat(by) {
            parts.push(rule(self)?);
        }
        Ok(parts)
    }

    /// Applies `rule` if `introducer` comes next.
    fn after<T>(
        &mut self,
        introducer: Fixed,
        rule: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if self.eat(introducer) { rule(self).map(Some) } else { Ok(None) }
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach_depth(self.depth + 1)?;
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    fn reach_depth(&mut self, depth: usize) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth <= MAX_NESTING { Ok(()) } else { Err(self.too_deep()) }
    }

    #[cold]
    fn too_deep(&mut self) -> Reported {
        let message = format!("this is nested more than {MAX_NESTING} levels deep");
        self.fail(self.peek().span, &message, "split it into smaller parts")
    }

    fn expect(&mut self, fixed: Fixed) -> Parsed<Span> {
        if self.eat(fixed) {
            return Ok(self.previous_span());
        }
        Err(self.unexpected(&format!("`{}`", fixed.text())))
    }

    /// Expects the `closer` of the bracket at `opener`; `expected` lists all that could come here.
    fn close(&mut self, opener: Span, closer: Fixed, expected: &str) -> Parsed<()> {
        if self.eat(closer) { Ok(()) } else { Err(self.unclosed(opener, expected)) }
    }

    #[cold]
    fn unclosed(&mut self, opener: Span, expected: &str) -> Reported {
        let mut error = self.describe_unexpected(expected);
        if !matches!(self.peek().kind, Kind::Flawed(_)) {
            error = error.with_label(self.source, opener, "this is still open");
        }
        self.report(error)
    }

    fn report(&mut self, error: Diagnostic) -> Reported {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        } else if self.errors.len() == MAX_ERRORS {
            let message = format!("stopped after {MAX_ERRORS} errors");
            let error = Diagnostic::error(message).at(self.source, self.peek().span);
            self.errors.push(error);
            self.next = self.tokens.len() - 1;
        }
        Reported
    }

    #[cold]
    fn fail(&mut self, span: Span, message: &str, hint: &str) -> Reported {
        self.report(Diagnostic::error(message).at(self.source, span).with_hint(hint))
    }

    #[cold]
    fn unexpected(&mut self, expected: &str) -> Reported {
        self.report(self.describe_unexpected(expected))
    }

    fn describe_unexpected(&self, expected: &str) -> Diagnostic {
        let token = self.peek();
        let (found, span) = match token.kind {
            Kind::Flawed(flaw) => return flaw.explain(self.source, token.span),
            Kind::End => ("the end of the text".to_owned(), self.previous_span()),
            Kind::String => ("a string".to_owned(), token.span),
            _ => (format!("`{:.40}`", self.text(token)), token.span),
        };
        let error = Diagnostic::error(format!("expected {expected}, found {found}"));
        Diagnostic { hint: self.likely_slip().map(String::from), ..error.at(self.source, span) }
    }

    /// Advice if the unexpected token looks like a habit from another language.
    fn likely_slip(&self) -> Option<&'static str> {
        use Fixed::*;
        let token = self.peek();
        let before = self.next.checked_sub(1).map(|index| self.tokens[index]);
        let previous = before.map_or("", |token| self.text(token));
        let touches = before.is_some_and(|before| before.span.end == token.span.start);
        Some(match (previous, self.fixed(0), self.fixed(1)) {
            ("&", Some(And), _) => "\"and\" is a single `&`",
            ("|", Some(Or), _) => "\"or\" is a single `|`",
            ("=", Some(Less), _) => "\"at most\" is `<=`",
            ("=", Some(Greater), _) => "\"at least\" is `>=`",
            ("not", Some(Not), _) => "write `not (not …)`",
            ("else", Some(If), _) => "write `elif`",
            ("<-", Some(Dot), _) => "a plan with nothing to do has no `<-`",
            (",", Some(CloseParen | CloseBracket), _) => "remove the last comma",
            ("(", Some(CloseParen), _) => "a name with no arguments has no parentheses",
            (_, Some(Bang), Some(Unify | Equal)) | (_, Some(Greater), _)
                if previous == "<" || self.at(Bang) =>
            {
                "\"not equal\" is `\\==`"
            }
            ("&" | "|" | ":" | ":-", Some(Bang | Question), _) => {
                "a condition holds no goals; negation is `not`"
            }
            (_, Some(Arrow), _) if self.peek_ahead(1).kind == Kind::Number => {
                "to compare with a negative number, write `< -`"
            }
            (_, Some(Less | LessOrEqual | Greater | GreaterOrEqual), _) if !touches => {
                "comparisons do not chain, and in a list they need parentheses"
            }
            (_, Some(OpenParen), _) if before.is_some_and(|t| t.kind == Kind::Variable) => {
                "a name that starts with a capital is a variable, which takes no arguments"
            }
            (_, Some(If | Elif | Else | For | While | Div | Mod), _) => {
                "this is a reserved word; as a name it needs quotes"
            }
            _ if touches && self.text(token).starts_with('.') && !self.at(Dot) => {
                "put a space after a full stop that ends a clause"
            }
            _ => match self.text(token) {
                "and" => "\"and\" is `&`",
                "or" => "\"or\" is `|`",
                "is" => "`=` evaluates arithmetic",
                _ => return None,
            },
        })
    }
}
