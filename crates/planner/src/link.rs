//! Where the solver runs, and an open line to it.

use std::io::{self, BufReader};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::child::{Child, GRACE, Launcher, Limits};
use crate::engine::Engine;
use crate::protocol::{self, Greeting, Reply, Request};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// Where the solver runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    /// In a child process, within the [`Limits`].
    Child(Launcher),
    /// In a plan server at `HOST:PORT`.
    Server(String),
    /// In the calling thread. No limit holds, a crash of clingo ends the program, and solvers
    /// on several threads take turns.
    InProcess,
}

impl Default for Backend {
    /// A child of this executable if it has called [`serve_if_child`](crate::serve_if_child),
    /// and otherwise in process.
    fn default() -> Self {
        Launcher::this_program().map_or(Self::InProcess, Self::Child)
    }
}

pub(crate) enum Link {
    Child(Child),
    Server { address: String, stream: BufReader<TcpStream> },
    InProcess(Engine),
}

impl Link {
    pub(crate) fn open(backend: &Backend, limits: Limits) -> Result<Self, String> {
        match backend {
            Backend::Child(launcher) => {
                Child::start(launcher, limits).map(Self::Child).map_err(|error| {
                    format!("cannot start the solver `{}`: {error}", launcher.program.display())
                })
            }
            Backend::Server(address) => connect(address, limits)
                .map(|stream| Self::Server { address: address.clone(), stream })
                .map_err(|error| {
                    format!("cannot reach the plan server at {address}: {}", describe(&error))
                }),
            Backend::InProcess => Ok(Self::InProcess(Engine::default())),
        }
    }

    /// After [`Reply::Stopped`] the link is of no more use.
    pub(crate) fn exchange(&mut self, request: Request) -> Reply {
        match self {
            Self::Child(child) => child.exchange(&request),
            Self::Server { address, stream } => protocol::write(stream.get_mut(), &request)
                .and_then(|()| Ok(serde_json::from_slice(&protocol::read_line(stream)?)?))
                .unwrap_or_else(|error| Reply::Stopped {
                    reason: format!("lost the plan server at {address}: {}", describe(&error)),
                }),
            Self::InProcess(engine) => engine.answer(request),
        }
    }
}

fn connect(address: &str, limits: Limits) -> io::Result<BufReader<TcpStream>> {
    let mut attempt = Err(io::Error::other("the host has no address"));
    for address in address.to_socket_addrs()? {
        attempt = attempt.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
    }
    let stream = attempt?;
    stream.set_nodelay(true)?;
    // Longer than the server waits for its own child, so that its reason arrives.
    stream.set_read_timeout(Some(limits.time + 2 * GRACE))?;
    stream.set_write_timeout(Some(limits.time))?;
    let mut stream = BufReader::new(stream);
    let line = protocol::read_line(&mut stream)?;
    let problem = match (serde_json::from_slice::<Greeting>(&line), serde_json::from_slice(&line)) {
        (Ok(greeting), _) if greeting.protocol == protocol::NAME => match greeting.version {
            protocol::VERSION => return Ok(stream),
            other => {
                format!("it speaks version {other} of the protocol, not {}", protocol::VERSION)
            }
        },
        (_, Ok(Reply::Stopped { reason })) => reason,
        _ => "it does not speak the plan protocol".into(),
    };
    Err(io::Error::other(problem))
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => "it does not answer".into(),
        _ => error.to_string(),
    }
}
