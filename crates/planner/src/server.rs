//! The plan server. Each client gets a solver of its own, so none can disturb another's answers.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::link::Link;
use crate::protocol::{self, Greeting, Reply};
use crate::{Backend, Limits};

/// How many clients a server has at once.
pub const MAX_CLIENTS: usize = 128;
/// A client that is silent for so long has probably vanished, and gives up its place.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3600);

/// Serves the plan protocol over TCP.
pub struct Server {
    listener: TcpListener,
    /// Each client's thread holds a clone, which counts the clients.
    solvers: Arc<(Backend, Limits)>,
}

impl Server {
    /// Listens at `address`. Each client's solver will run on `backend`.
    ///
    /// # Errors
    /// If the address is not valid or not free.
    pub fn bind(address: impl ToSocketAddrs, backend: Backend, limits: Limits) -> io::Result<Self> {
        Ok(Self { listener: TcpListener::bind(address)?, solvers: Arc::new((backend, limits)) })
    }

    /// The address, with the port that was chosen if it was 0.
    ///
    /// # Errors
    /// If the system cannot tell.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(&self) -> ! {
        loop {
            if self.admit().is_err() {
                // Out of file descriptors or threads, most likely, until some client leaves.
                thread::sleep(Duration::from_millis(50));
            }
        }
    }

    fn admit(&self) -> io::Result<()> {
        let (mut stream, _) = self.listener.accept()?;
        if Arc::strong_count(&self.solvers) > MAX_CLIENTS {
            let reason = format!("the server already has {MAX_CLIENTS} clients");
            return protocol::write(&mut stream, &Reply::Stopped { reason });
        }
        let solvers = Arc::clone(&self.solvers);
        thread::Builder::new()
            .name("plan client".into())
            .spawn(move || serve(stream, &solvers.0, solvers.1))?;
        Ok(())
    }
}

fn serve(stream: TcpStream, backend: &Backend, limits: Limits) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IDLE_TIMEOUT))?;
    stream.set_write_timeout(Some(limits.time))?;
    serve_client(BufReader::new(&stream), &stream, backend, limits)
}

/// Speaks the protocol to one client over any two streams, until it leaves or is stopped.
///
/// # Errors
/// If a reply cannot be written.
pub fn serve_client(
    mut input: impl BufRead,
    mut output: impl Write,
    backend: &Backend,
    limits: Limits,
) -> io::Result<()> {
    protocol::write(&mut output, &Greeting::default())?;
    let mut link = None;
    loop {
        let reply = answer(&mut input, &mut link, backend, limits)
            .unwrap_or_else(|reason| Reply::Stopped { reason });
        protocol::write(&mut output, &reply)?;
        if matches!(reply, Reply::Stopped { .. }) {
            return Ok(());
        }
    }
}

fn answer(
    input: &mut impl BufRead,
    link: &mut Option<Link>,
    backend: &Backend,
    limits: Limits,
) -> Result<Reply, String> {
    let line = protocol::read_line(input).map_err(|error| error.to_string())?;
    // Hanging up on the first stray line also shuts out a web page's HTTP request.
    let request =
        serde_json::from_slice(&line).map_err(|error| format!("not a request: {error}"))?;
    let link = match link {
        Some(link) => link,
        None => link.insert(Link::open(backend, limits)?),
    };
    Ok(link.exchange(request))
}
