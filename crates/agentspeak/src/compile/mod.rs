//! The compiler: source text to a [`Program`], by way of terms.

mod body;
mod formula;
mod lower;
mod plan;
mod program;
mod vocabulary;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use agentspeak_syntax::{Files, Loader};
use diagnostic::{Diagnostic, Diagnostics, Source, Span};

pub(crate) use self::formula::Emitter;
pub(crate) use self::lower::Lowering;
pub(crate) use self::plan::Librarian;
pub use self::program::Program;
pub(crate) use self::program::{Clauses, Knowledge};
use crate::actions::{self, pure};
use crate::term::{Kind, MAX_TERM_DEPTH, MAX_TERM_SIZE};
use crate::{Functor, Symbol, Term};

const KQML_FILE: &str = "$fraglog/kqml.asl";
const BUILT_IN_FILES: [(&str, &str); 2] = [
    (KQML_FILE, include_str!("../../asl/kqml.asl")),
    ("$fraglog/priority.asl", include_str!("../../asl/priority.asl")),
];

/// Compiles programs, and tells them where to find the files that they load when they run.
#[derive(Clone, Debug, Default)]
pub struct Compiler {
    /// The first place to look for a file, and the base of relative source paths.
    pub working_directory: PathBuf,
    /// The last places to look for a file.
    pub source_paths: Vec<PathBuf>,
    /// The folder that each `$NAME` in an include stands for.
    pub roots: Vec<(String, PathBuf)>,
    /// Functions that the host evaluates. It gets `f/n` as an internal action with one more
    /// argument, for the result.
    pub host_functions: Vec<Functor>,
}

/// No files at all.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path) -> Result<Option<Source>, Diagnostic> {
        Ok(None)
    }
}

/// Other files, and also the includes that come with this crate, such as `$fraglog/priority.asl`.
pub struct WithBuiltIns<'a>(pub &'a dyn Files);

impl Files for WithBuiltIns<'_> {
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        match BUILT_IN_FILES.iter().find(|(name, _)| path == Path::new(name)) {
            Some((name, text)) => Ok(Some(Source::new(*name, *text))),
            None => self.0.read(path),
        }
    }
}

impl Compiler {
    /// Compiles `source` and what it includes from `files`.
    ///
    /// # Errors
    /// With everything that is wrong in them.
    pub fn compile(&self, source: &Source, files: &dyn Files) -> Result<Program, Diagnostics> {
        let (loaded, found) = self.loader(&WithBuiltIns(files)).load(source);
        Program::new(self, &loaded, Some(source), found)
    }

    /// Finds the file `name` as an include would, and compiles it.
    ///
    /// # Errors
    /// If it cannot be found or read, or as for [`Compiler::compile`].
    pub fn compile_file(&self, name: &str, files: &dyn Files) -> Result<Program, Diagnostics> {
        let found = self.loader(&WithBuiltIns(files)).find(name, None)?;
        // Programs see the name, in `code_src`, and expect it as they wrote it.
        let absolute = |path| std::path::absolute(path).ok();
        let is_as_written = name.starts_with("./") && absolute(name) == absolute(found.name());
        let source = if is_as_written { Source::new(name, found.text()) } else { found };
        self.compile(&source, files)
    }

    /// Compiles what a [`Loader`] gave.
    ///
    /// # Errors
    /// If labels clash, or an action stands where it cannot run.
    pub fn compile_loaded(
        &self,
        loaded: &agentspeak_syntax::Program,
    ) -> Result<Program, Diagnostics> {
        Program::new(self, loaded, None, Diagnostics::default())
    }

    /// A loader that looks for files where this compiler does.
    pub fn loader<'a>(&self, files: &'a dyn Files) -> Loader<'a> {
        let mut loader = Loader::new(files);
        loader.working_directory.clone_from(&self.working_directory);
        loader.source_paths.clone_from(&self.source_paths);
        loader.roots.clone_from(&self.roots);
        loader
    }
}

/// The functions that a program has besides the standard ones.
#[derive(Clone, Default)]
pub(crate) struct Functions {
    /// Each with the rule that defines it, or `None` if the host does.
    declared: Vec<(Functor, Option<Symbol>)>,
}

impl Functions {
    pub fn declare(self: &mut Rc<Self>, functions: &[agentspeak_syntax::UserFunction]) {
        for function in functions {
            let (functor, rule) = (
                Functor::new(function.name.as_str(), function.arity),
                Symbol::new(&function.predicate),
            );
            Rc::make_mut(self).declared.push((functor, Some(rule)));
        }
    }

    /// The kind of function that a dotted name is, if it is one.
    fn kind(&self, functor: Functor) -> Option<Kind> {
        let (name, arity) = (functor.name().as_str(), functor.arity());
        let is_declared = self.declared.iter().any(|(declared, _)| *declared == functor);
        if is_declared
            || actions::AGENT_FUNCTIONS
                .iter()
                .any(|known| known.0 == name && known.1.contains(&arity))
        {
            return Some(Kind::Function);
        }
        let index = pure::FUNCTIONS
            .iter()
            .position(|known| known.name == name && known.arity.contains(&arity))?;
        Some(Kind::Math(index as u8))
    }

    fn rule(&self, functor: Functor) -> Option<Symbol> {
        self.declared.iter().rfind(|(declared, _)| *declared == functor)?.1
    }
}

fn within_limits(term: Term, source: &Source, span: Span) -> Result<Term, Diagnostic> {
    let message = || {
        format!("this nests more than {MAX_TERM_DEPTH} deep or has more than {MAX_TERM_SIZE} parts")
    };
    if term.is_within_limits() {
        Ok(term)
    } else {
        Err(Diagnostic::error(message()).at(source, span))
    }
}
