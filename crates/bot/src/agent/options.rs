//! How a program is made into bots.

use std::rc::Rc;

use gamebots::Text;

use super::Extension;

/// What can differ between two uses of one [`Program`](super::Program).
#[derive(Clone)]
pub struct Options {
    /// The bots' names on the scoreboard, in place of the program's own.
    pub names: Vec<Text>,
    /// Parameters: each text is one or more beliefs, such as `courage(80)`, which replace the
    /// program's own of the same name and arity.
    pub beliefs: Vec<String>,
    /// Whether agents get each other's messages. Turning it off shows what talk is worth to a team.
    pub messages: bool,
    /// The interpreter's steps for each agent in a tick. An agent that needs more goes on in the next.
    pub budget: u64,
    /// The bytes that each agent may hold. One that needs more is stopped.
    pub memory: usize,
    /// Makes each bot's extensions.
    pub extensions: Vec<Rc<dyn Fn() -> Box<dyn Extension>>>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            names: Vec::new(),
            beliefs: Vec::new(),
            messages: true,
            budget: 10_000,
            memory: 16 << 20,
            extensions: Vec::new(),
        }
    }
}

impl Options {
    /// Gives each bot the extension that `make` returns.
    pub fn with<E: Extension + 'static>(mut self, make: impl Fn() -> E + 'static) -> Options {
        self.extensions.push(Rc::new(move || Box::new(make())));
        self
    }
}
