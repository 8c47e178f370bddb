//! The client: keeps programs loaded in a solver that may die at any time.

use std::collections::BTreeMap;

use diagnostic::{Diagnostic, Diagnostics};

use crate::link::Link;
use crate::protocol::{Answer, MAX_LINE_BYTES, Reply, Request};
use crate::{Backend, Limits, Program, messages};

/// Why a request got no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The program or the situation is at fault, and asking again will not help.
    #[error(transparent)]
    Invalid(#[from] Diagnostics),
    /// The solver could not be reached, crashed or ran over a limit. The next request starts a
    /// new one.
    #[error("{0}")]
    Stopped(String),
}

impl From<Error> for Diagnostics {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(diagnostics) => diagnostics,
            Error::Stopped(reason) => Diagnostic::error(reason).into(),
        }
    }
}

/// A program that a [`Solver`] has loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProgramId(u32);

/// What grounding a program has shown.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// Names it in later requests.
    pub id: ProgramId,
    /// clingo's warnings.
    pub warnings: Diagnostics,
    /// The atoms of the predicates in [`Program::list`] that can be true.
    pub listed: Vec<String>,
}

/// Solves programs on a [`Backend`], which starts with the first request.
///
/// Which of several best answer sets comes out depends on the earlier requests, and on nothing
/// else: a new `Solver` repeats them exactly.
pub struct Solver {
    backend: Backend,
    limits: Limits,
    link: Option<Link>,
    programs: BTreeMap<u32, Kept>,
    next_id: u32,
}

struct Kept {
    program: Program,
    /// Whether the solver at the end of the present link has it.
    loaded: bool,
}

impl Solver {
    /// A solver that has not started yet.
    pub fn new(backend: Backend, limits: Limits) -> Self {
        Self { backend, limits, link: None, programs: BTreeMap::new(), next_id: 0 }
    }

    /// Grounds a program and keeps it.
    ///
    /// # Errors
    /// If the program has errors, or the solver stops.
    pub fn load(&mut self, program: Program) -> Result<Loaded, Error> {
        let id = self.next_id;
        self.next_id = id.wrapping_add(1);
        self.programs.insert(id, Kept { program, loaded: false });
        let loaded = self.ground(id).inspect_err(|_| drop(self.programs.remove(&id)))?;
        if loaded.warnings.has_errors() {
            self.unload(loaded.id);
            return Err(loaded.warnings.into());
        }
        Ok(loaded)
    }

    /// Finds the best answer set in the situation `atoms`, within a budget of conflicts.
    ///
    /// # Errors
    /// If the solver stops, or the program is ground for each request and that fails.
    pub fn solve(
        &mut self,
        ProgramId(id): ProgramId,
        atoms: Vec<String>,
        conflicts: u32,
    ) -> Result<Answer, Error> {
        if !self.kept(id)?.loaded {
            self.ground(id)?;
        }
        match self.exchange(id, Request::Solve { id, atoms, conflicts })? {
            Reply::Answer(answer) => Ok(answer),
            _ => Err(self.hang_up("the solver answered out of turn".into())),
        }
    }

    /// The program as it was loaded.
    pub fn program(&self, ProgramId(id): ProgramId) -> Option<&Program> {
        self.programs.get(&id).map(|kept| &kept.program)
    }

    /// Frees a program.
    pub fn unload(&mut self, ProgramId(id): ProgramId) {
        if self.programs.remove(&id).is_some_and(|kept| kept.loaded) {
            // If the solver is gone, so is the program.
            let _ = self.exchange(id, Request::Unload { id });
        }
    }

    /// The id of the child process, while one runs.
    pub fn process_id(&self) -> Option<u32> {
        match &self.link {
            Some(Link::Child(child)) => child.id(),
            _ => None,
        }
    }

    fn kept(&mut self, id: u32) -> Result<&mut Kept, Error> {
        self.programs.get_mut(&id).ok_or_else(|| invalid("the program is not loaded".into()))
    }

    fn ground(&mut self, id: u32) -> Result<Loaded, Error> {
        let load = self.kept(id)?.program.load_request(id);
        // Half a line, because JSON's escapes lengthen the text.
        if load.text.len() > MAX_LINE_BYTES / 2 {
            return Err(invalid(format!(
                "the program is larger than {} MiB",
                MAX_LINE_BYTES >> 21
            )));
        }
        let Reply::Done { warnings, listed } = self.exchange(id, Request::Load(load))? else {
            return Err(self.hang_up("the solver answered out of turn".into()));
        };
        let kept = self.kept(id)?;
        kept.loaded = true;
        Ok(Loaded {
            id: ProgramId(id),
            warnings: messages::diagnostics(&kept.program, &warnings),
            listed,
        })
    }

    fn exchange(&mut self, id: u32, request: Request) -> Result<Reply, Error> {
        let link = match &mut self.link {
            Some(link) => link,
            closed => {
                closed.insert(Link::open(&self.backend, self.limits).map_err(Error::Stopped)?)
            }
        };
        match link.exchange(request) {
            Reply::Refused { messages } => {
                Err(messages::errors(&self.kept(id)?.program, &messages).into())
            }
            Reply::Stopped { reason } => Err(self.hang_up(reason)),
            reply => Ok(reply),
        }
    }

    fn hang_up(&mut self, reason: String) -> Error {
        self.link = None;
        self.programs.values_mut().for_each(|kept| kept.loaded = false);
        Error::Stopped(reason)
    }
}

fn invalid(message: String) -> Error {
    Error::Invalid(Diagnostic::error(message).into())
}
