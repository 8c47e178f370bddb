//! One connection to a server, from its greeting on.

use std::{
    io::{self, ErrorKind, Write},
    net::{TcpStream, ToSocketAddrs},
    time::Duration,
};

use gamebots::{Command, Dialect, Handshake, HandshakeReader, Line, Message, commands, messages};

use super::ClientOptions;
use crate::lines::{LineTooLong, Lines, MAX_LINE};

/// How long a server may keep a client waiting for a line that is due.
const PATIENCE: Duration = Duration::from_secs(30);
/// The largest stock map sends about 20,000.
const MAX_HANDSHAKE_LINES: usize = 1_000_000;

pub(super) struct Link {
    stream: TcpStream,
    lines: Lines,
    unsent: String,
    blocking: bool,
    /// What a server of ours said of this connection's seat.
    pub seat: Option<messages::Seat>,
}

impl Link {
    /// Connects, and reads the greeting.
    pub fn open(host: &str, port: u16) -> io::Result<Link> {
        let mut stream = Err(io::Error::other("the name has no address"));
        for address in (host, port).to_socket_addrs()? {
            stream =
                stream.or_else(|_| TcpStream::connect_timeout(&address, Duration::from_secs(5)));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let mut link = Link {
            stream,
            lines: Lines::default(),
            unsent: String::new(),
            blocking: true,
            seat: None,
        };
        match link.wait()? {
            Message::HelloBot(messages::HelloBot { server_full, .. })
            | Message::HelloControl(messages::HelloControl { server_full, .. }) => {
                match server_full {
                    Some(true) => Err(io::Error::other("the server is full")),
                    _ => Ok(link),
                }
            }
            other => Err(refusal(format!(
                "this is no GameBots bot port: it greets with {:?}",
                other.name()
            ))),
        }
    }

    /// Sends `READY` and reads the answer. With `skip_map`, that is only a seat.
    pub fn shake_hands(
        &mut self,
        options: &ClientOptions,
        skip_map: bool,
    ) -> io::Result<Option<Handshake>> {
        self.send(
            &commands::Ready {
                extensions: Some(true),
                skip_map: skip_map.then_some(true),
                ..Default::default()
            }
            .into(),
        );
        self.flush()?;
        let mut reader = HandshakeReader::default();
        for _ in 0..MAX_HANDSHAKE_LINES {
            match self.wait()? {
                Message::PasswordNeeded(_) => {
                    let password = options
                        .password
                        .as_ref()
                        .ok_or_else(|| refusal("the server wants a password"))?;
                    self.send(
                        &commands::Password { password: password.into(), ..Default::default() }
                            .into(),
                    );
                    self.flush()?;
                }
                Message::PasswordWrong(_) => return Err(refusal("the password is wrong")),
                Message::Dropped(dropped) => {
                    return Err(refusal(format!("the server refuses: {}", dropped.reason)));
                }
                Message::Seat(seat) => {
                    self.seat = Some(seat);
                    if skip_map {
                        return Ok(None);
                    }
                }
                message => {
                    if let Some(handshake) = reader.push(message) {
                        return Ok(Some(handshake));
                    }
                }
            }
        }
        Err(refusal(format!("the handshake has over {MAX_HANDSHAKE_LINES} lines")))
    }

    pub fn send(&mut self, command: &Command) {
        command.write(
            if self.seat.is_some() { Dialect::Extended } else { Dialect::Classic },
            &mut self.unsent,
        );
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        self.set_blocking(true)?;
        self.stream.write_all(std::mem::take(&mut self.unsent).as_bytes())
    }

    /// The next message, once it comes.
    pub fn wait(&mut self) -> io::Result<Message> {
        self.set_blocking(true)?;
        self.next()?.ok_or_else(|| {
            io::Error::other(format!("the server said nothing for {} s", PATIENCE.as_secs()))
        })
    }

    /// The next message, if it has come.
    pub fn poll(&mut self) -> io::Result<Option<Message>> {
        self.set_blocking(false)?;
        self.next()
    }

    fn next(&mut self) -> io::Result<Option<Message>> {
        loop {
            match self.lines.take() {
                Err(LineTooLong) => {
                    return Err(io::Error::other(format!(
                        "the server sent a line of over {} KB",
                        MAX_LINE >> 10
                    )));
                }
                // A real server does not escape names, so a player can garble a line. Skip it.
                Ok(Some(line)) => match Message::parse(&line) {
                    Ok(message) => return Ok(Some(message)),
                    Err(_) => continue,
                },
                Ok(None) => {}
            }
            match self.lines.fill(&mut self.stream) {
                Ok(0) => {
                    return Err(io::Error::new(
                        ErrorKind::UnexpectedEof,
                        "the server closed the connection",
                    ));
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    return Ok(None);
                }
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
    }

    fn set_blocking(&mut self, blocking: bool) -> io::Result<()> {
        if std::mem::replace(&mut self.blocking, blocking) != blocking {
            self.stream.set_nonblocking(!blocking)?;
        }
        Ok(())
    }
}

/// An error that trying again cannot mend.
fn refusal(reason: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, reason.into())
}

pub(super) fn is_refusal(error: &io::Error) -> bool {
    error.kind() == ErrorKind::PermissionDenied
}
