//! One client's socket. It never blocks, and holds a bounded amount in each direction.

use std::{
    io::{self, ErrorKind, Write},
    net::SocketAddr,
    time::{Duration, Instant},
};

use gamebots::{Command, Dialect, Line, Message, messages};
use mio::net::TcpStream;

use crate::lines::{LineTooLong, Lines, MAX_LINE};

const MAX_UNREAD: usize = 256 * 1024;
const MAX_UNSENT: usize = 16 * 1024 * 1024;
const MAX_RUBBISH_IN_A_ROW: u32 = 10;
/// The system's own buffer grows to megabytes, which would hide a stalled client for an hour.
const SEND_BUFFER: usize = 64 * 1024;

/// Why a connection ends.
pub(super) enum Farewell {
    Left,
    Dropped(String),
}

pub(super) struct Connection {
    pub stream: TcpStream,
    pub peer: SocketAddr,
    pub dialect: Dialect,
    pub farewell: Option<Farewell>,
    lines: Lines,
    hung_up: bool,
    spoke: bool,
    rubbish: u32,
    unsent: String,
    sent: usize,
    /// When it connected, or last took some of what it is sent.
    progress: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream, peer: SocketAddr) -> io::Result<Connection> {
        stream.set_nodelay(true)?;
        socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER)?;
        Ok(Connection {
            stream,
            peer,
            dialect: Dialect::Classic,
            farewell: None,
            lines: Lines::default(),
            hung_up: false,
            spoke: false,
            rubbish: 0,
            unsent: String::new(),
            sent: 0,
            progress: Instant::now(),
        })
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        self.send_all([&message.into()]);
    }

    pub fn send_all<'a>(&mut self, messages: impl IntoIterator<Item = &'a Message>) {
        if self.farewell.is_none() {
            messages.into_iter().for_each(|message| message.write(self.dialect, &mut self.unsent));
        }
        if self.unsent.len() - self.sent > MAX_UNSENT {
            self.drop_because(format!("it left {} MB of messages unread", MAX_UNSENT >> 20));
        }
    }

    pub fn drop_because(&mut self, reason: impl Into<String>) {
        if self.farewell.is_none() {
            let reason = reason.into();
            // Classic clients get this too: they skip what they do not know, and people read it.
            let notice = messages::Dropped { reason: reason.as_str().into(), ..Default::default() };
            Message::from(notice).write(Dialect::Extended, &mut self.unsent);
            self.farewell = Some(Farewell::Dropped(reason));
        }
    }

    pub fn leave(&mut self) {
        self.farewell.get_or_insert(Farewell::Left);
    }

    /// Reads all that has arrived, since the poll reports only new arrivals.
    pub fn receive(&mut self) {
        while !self.hung_up && self.lines.waiting() <= MAX_UNREAD {
            match self.lines.fill(&mut self.stream) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => self.hung_up = true,
                Ok(_) => {}
            }
        }
        if self.lines.waiting() > MAX_UNREAD && self.next_command().is_some() {
            self.drop_because(format!(
                "it flooded the server with over {} KB of commands",
                MAX_UNREAD >> 10
            ));
        }
    }

    pub fn next_command(&mut self) -> Option<Command> {
        while self.farewell.is_none() {
            let fault = match self.lines.take() {
                Err(LineTooLong) => {
                    self.drop_because(format!("it sent a line of over {} KB", MAX_LINE >> 10));
                    break;
                }
                Ok(None) if self.hung_up => {
                    self.drop_because("its connection closed");
                    break;
                }
                Ok(None) => break,
                Ok(Some(line)) => match Command::parse(&line) {
                    Ok(command)
                        if command
                            .name()
                            .bytes()
                            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') =>
                    {
                        (self.spoke, self.rubbish) = (true, 0);
                        return Some(command);
                    }
                    Ok(_) => "a line does not start with a command".into(),
                    Err(error) => error.to_string(),
                },
            };
            self.rubbish += 1;
            // A web page can make a browser post commands here, but not choose the first line.
            if !self.spoke || self.rubbish >= MAX_RUBBISH_IN_A_ROW {
                self.drop_because(format!("it sent rubbish: {fault}"));
            }
        }
        None
    }

    /// Sends what the socket takes now.
    pub fn flush(&mut self) {
        while self.sent < self.unsent.len() {
            match self.stream.write(&self.unsent.as_bytes()[self.sent..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    if self.sent > self.unsent.len() / 2 && self.unsent.is_char_boundary(self.sent)
                    {
                        self.unsent.drain(..std::mem::take(&mut self.sent));
                    }
                    return;
                }
                Ok(0) | Err(_) => {
                    self.hung_up = true;
                    break;
                }
                Ok(count) => {
                    self.sent += count;
                    self.progress = Instant::now();
                }
            }
        }
        self.unsent.clear();
        self.sent = 0;
    }

    pub fn is_flushed(&self) -> bool {
        self.unsent.is_empty()
    }

    pub fn has_hung_up(&self) -> bool {
        self.hung_up
    }

    /// Drops a client that reads nothing, or that holds a connection and never speaks.
    pub fn check_stall(&mut self, patience: Duration) {
        let seconds = patience.as_secs_f64();
        if !self.is_flushed() && self.progress.elapsed() > patience {
            self.drop_because(format!("it stalled: it read nothing for {seconds} s"));
        } else if !self.spoke && self.progress.elapsed() > 6 * patience {
            self.drop_because(format!(
                "it stalled: it sent no command in its first {} s",
                6.0 * seconds
            ));
        }
    }
}
