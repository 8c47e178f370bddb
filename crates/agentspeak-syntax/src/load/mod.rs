//! Carries out directives, turning a file and those it includes into one list of clauses.

mod files;
mod patterns;
mod quirks;
mod scope;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use diagnostic::{Diagnostic, Diagnostics, MAX_SOURCE_BYTES, Source};
pub use files::{Disk, Files};
use patterns::PATTERNS;
pub(crate) use scope::Scope;

use crate::ast::{Clause, Directive, Item, Literal, Name, Term, TermKind, TriggerKind};
use crate::project::JAVA_HINT;
use crate::{MAX_NESTING, parse};

/// How long a chain of files that include each other may be.
pub const MAX_INCLUDE_DEPTH: usize = 64;

/// How many includes one program may carry out.
pub const MAX_INCLUDES: usize = 10_000;

/// How many errors are kept from all the files and directives of one program.
const MAX_PROGRAM_ERRORS: usize = 1000;

/// An agent's program, with no directive left and every literal in its namespace.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// In source order, each with the file that its spans point into. The plans that a goal
    /// pattern adds have a made-up file, whose name starts with `<`.
    pub clauses: Vec<(Source, Clause)>,
    /// What `register_function` declared.
    pub functions: Vec<UserFunction>,
}

/// A function whose value is the last argument of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFunction {
    /// Its dotted name.
    pub name: Name,
    /// How many arguments it takes.
    pub arity: usize,
    /// The functor of the rule, which has one argument more.
    pub predicate: Name,
}

/// Reads programs.
pub struct Loader<'a> {
    /// Where included files come from.
    pub files: &'a dyn Files,
    /// The first place to look for a file, and the base of relative source paths.
    pub working_directory: PathBuf,
    /// The last places to look for a file.
    pub source_paths: Vec<PathBuf>,
    /// The folder that each `$NAME` stands for.
    pub roots: Vec<(String, PathBuf)>,
    /// How many hidden namespaces have been named. Carry it over to any other loader that serves
    /// the same agents, so that their names stay unique.
    pub hidden_namespaces: Cell<u32>,
}

impl<'a> Loader<'a> {
    /// A loader with no source paths and no roots.
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            working_directory: PathBuf::new(),
            source_paths: Vec::new(),
            roots: Vec::new(),
            hidden_namespaces: Cell::new(0),
        }
    }

    /// Loads `source`. If there are errors, the program holds the clauses that have none.
    pub fn load(&self, source: &Source) -> (Program, Diagnostics) {
        self.load_into(source, None)
    }

    /// Loads the file that [`Loader::find`] finds, into `namespace` or else the default one.
    pub fn include(
        &self,
        name: &str,
        namespace: Option<&str>,
        from: Option<&Source>,
    ) -> (Program, Diagnostics) {
        match self.find(name, from) {
            Ok(source) => self.load_into(&source, namespace),
            Err(error) => (Program::default(), error.into()),
        }
    }

    fn load_into(&self, source: &Source, namespace: Option<&str>) -> (Program, Diagnostics) {
        let mut loading = Loading {
            loader: self,
            program: Program::default(),
            errors: Diagnostics::default(),
            open_files: Vec::new(),
            depth: 0,
            includes: 0,
            bytes: 0,
        };
        let mut scope = Scope::default();
        namespace.inspect(|name| scope.enter(name));
        loading.file(source, scope);
        (loading.program, loading.errors)
    }

    fn fresh_number(&self) -> u32 {
        self.hidden_namespaces.update(|count| count + 1);
        self.hidden_namespaces.get()
    }
}

struct Loading<'a> {
    loader: &'a Loader<'a>,
    program: Program,
    errors: Diagnostics,
    open_files: Vec<PathBuf>,
    /// Directives under way, across files.
    depth: usize,
    includes: usize,
    bytes: usize,
}

impl Loading<'_> {
    fn file(&mut self, source: &Source, mut scope: Scope) {
        let (items, errors) = parse(source);
        errors.into_iter().for_each(|error| self.report(error));
        self.open_files.push(files::tidy(Path::new(source.name())));
        self.items(items, source, &mut scope);
        self.open_files.pop();
    }

    /// A file that is included twice has its errors reported once.
    fn report(&mut self, error: Diagnostic) {
        if self.errors.len() < MAX_PROGRAM_ERRORS && !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    fn items(&mut self, items: Vec<Item>, source: &Source, scope: &mut Scope) {
        for item in items {
            match item {
                Item::Clause(mut clause) => {
                    scope.resolve_clause(&mut clause);
                    if let Clause::Plan(plan) = &mut clause {
                        quirks::treat_assigned_atoms_as_structures(plan);
                    }
                    self.program.clauses.push((source.clone(), clause));
                }
                Item::Directive(directive) => {
                    let span = directive.call.span;
                    self.depth += 1;
                    if let Err(error) = self.directive(directive, source, scope) {
                        self.report(error.at(source, span));
                    }
                    self.depth -= 1;
                }
            }
        }
    }

    fn directive(
        &mut self,
        Directive { call, block }: Directive,
        source: &Source,
        scope: &mut Scope,
    ) -> Result<(), Diagnostic> {
        if self.depth > MAX_NESTING {
            return Err(Diagnostic::error(format!("directives nest more than {MAX_NESTING} deep")));
        }
        let block = block.unwrap_or_default();
        match call.name().unwrap_or_default() {
            "include" => self.include(&call.arguments, source, scope)?,
            "register_function" => self.program.functions.push(user_function(&call.arguments)?),
            "namespace" => {
                let outer = scope.current.clone();
                self.enter_namespace(&call.arguments, scope)?;
                self.items(block, source, scope);
                scope.current = outer;
                return Ok(());
            }
            _ => return self.pattern(&call, block, source, scope),
        }
        self.items(block, source, scope);
        Ok(())
    }

    fn include(
        &mut self,
        arguments: &[Term],
        from: &Source,
        scope: &Scope,
    ) -> Result<(), Diagnostic> {
        let usage =
            || wrong_arguments("{include(\"file.asl\")}` or `{include(\"file.asl\", namespace)}");
        let name = arguments.first().and_then(Term::as_string).ok_or_else(usage)?;
        let mut inner = Scope { current: scope.current.clone(), ..Scope::default() };
        match &arguments[1..] {
            [] => {}
            [Term { kind: TermKind::Variable(_), .. }] => {
                inner.enter(&format!("ns{}", self.loader.fresh_number()));
            }
            [namespace] => inner.enter(namespace.as_atom().ok_or_else(usage)?),
            _ => return Err(usage()),
        }
        if self.includes > MAX_INCLUDES {
            return Ok(());
        }
        let source = self.loader.find(name, Some(from))?;
        self.admit(&source)?;
        self.file(&source, inner);
        Ok(())
    }

    fn admit(&mut self, source: &Source) -> Result<(), Diagnostic> {
        let path = files::tidy(Path::new(source.name()));
        self.includes += 1;
        self.bytes += source.text().len();
        if self.includes > MAX_INCLUDES || self.bytes > MAX_SOURCE_BYTES {
            self.includes = MAX_INCLUDES + 1;
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(Diagnostic::error(format!(
                "the program includes more than {MAX_INCLUDES} files or {limit} MiB"
            )));
        }
        if let Some(first) = self.open_files.iter().position(|open| *open == path) {
            let cycle = self.open_files[first..].iter().chain([&path]);
            let names: Vec<_> = cycle.map(|path| path.display().to_string()).collect();
            return Err(Diagnostic::error(format!("`{}` includes itself", source.name()))
                .with_note(names.join(" includes ")));
        }
        if self.open_files.len() >= MAX_INCLUDE_DEPTH {
            return Err(Diagnostic::error(format!(
                "includes nest more than {MAX_INCLUDE_DEPTH} deep"
            )));
        }
        Ok(())
    }

    fn enter_namespace(&self, arguments: &[Term], scope: &mut Scope) -> Result<(), Diagnostic> {
        let atoms: Vec<_> = arguments.iter().map(Term::as_atom).collect();
        let name = match atoms[..] {
            [Some(name)] => name,
            [Some(name), Some("global")] => {
                scope.locals.remove(name);
                name
            }
            [Some(name), Some("local")] => {
                let hidden = || format!("#{}{name}", self.loader.fresh_number()).into();
                scope.locals.entry(name.into()).or_insert_with(hidden);
                name
            }
            _ => {
                return Err(wrong_arguments(
                    "{namespace(name, local)}` or `{begin namespace(name)}",
                ));
            }
        };
        scope.enter(name);
        Ok(())
    }

    fn pattern(
        &mut self,
        call: &Literal,
        block: Vec<Item>,
        source: &Source,
        scope: &mut Scope,
    ) -> Result<(), Diagnostic> {
        let name = call.name().unwrap_or_default();
        let expansion =
            patterns::expand(name, &call.arguments).ok_or_else(|| bad_directive(name))?;
        let origin = format!("<{name} at {}>", source.locate(call.span));

        self.file(&Source::new(&origin, expansion.before), scope.clone());
        let first = self.program.clauses.len();
        self.items(block, source, scope);
        if let Some(written) = expansion.goal {
            let mut goal = written.clone();
            scope.resolve_literal(&mut goal);
            let plans =
                self.program.clauses[first..].iter_mut().filter_map(|(_, clause)| match clause {
                    Clause::Plan(plan) if plan.trigger.kind == TriggerKind::Achieve => Some(plan),
                    _ => None,
                });
            for (plan, number) in
                plans.filter(|plan| plan.trigger.literal.may_unify(&goal)).zip(1..)
            {
                if expansion.tries_once {
                    let number = Term { kind: TermKind::Number(number.into()), span: call.span };
                    let mut mark =
                        Literal::new("p__f", vec![number, written.clone().into()], call.span);
                    Scope { current: None, ..scope.clone() }.resolve_literal(&mut mark);
                    patterns::try_once(plan, mark.into());
                }
                patterns::test_goal_at_end(plan);
            }
        }
        self.file(&Source::new(origin, expansion.after), scope.clone());
        Ok(())
    }
}

fn user_function(arguments: &[Term]) -> Result<UserFunction, Diagnostic> {
    use TermKind::{Number, String};
    match arguments.iter().map(|argument| &argument.kind).collect::<Vec<_>>()[..] {
        [String(class)] => {
            Err(Diagnostic::error(format!("`{class}` is a Java class")).with_hint(JAVA_HINT))
        }
        [String(name), Number(arity), String(predicate)] if name.contains('.') && *arity >= 0.0 => {
            Ok(UserFunction {
                name: name.clone(),
                arity: *arity as usize,
                predicate: predicate.clone(),
            })
        }
        _ => Err(wrong_arguments("{register_function(\"my.name\", Arity, \"rule\")}")),
    }
}

fn wrong_arguments(usage: &str) -> Diagnostic {
    Diagnostic::error("this directive has the wrong arguments")
        .with_hint(format!("write `{usage}`"))
}

fn bad_directive(name: &str) -> Diagnostic {
    if let Some((_, arguments)) = PATTERNS.iter().find(|(pattern, _)| *pattern == name) {
        return wrong_arguments(&format!("{{begin {name}({arguments})}}"));
    }
    let known = PATTERNS.map(|(pattern, _)| pattern).into_iter();
    Diagnostic::error(format!("unknown directive `{name}`"))
        .suggesting(name, known.chain(["include", "namespace", "register_function"]))
}
