//! The three listening ports, and the connections that come through them.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    time::Duration,
};

use gamebots::{Message, messages};
use mio::{Events, Interest, Poll, Token, net::TcpListener};

use super::{bots::Bot, connection::Connection, control::Controller, observer::Observer};

/// So that a storm of connections cannot delay a tick.
const ACCEPTS_PER_WAKE: usize = 64;
const FIRST_GUEST_TOKEN: usize = 3;

/// A connection and what it is for.
pub(super) struct Guest {
    pub link: Connection,
    pub role: Role,
    /// Whether it has given the password, or needs none.
    pub trusted: bool,
    /// The `READY` that waits for the password.
    pub pending: Option<gamebots::commands::Ready>,
    token: Token,
}

pub(super) enum Role {
    Bot(Bot),
    Control(Controller),
    Observer(Observer),
}

impl Role {
    fn of_port(port: usize) -> Role {
        match port {
            0 => Role::Bot(Bot::default()),
            1 => Role::Control(Controller::default()),
            _ => Role::Observer(Observer::default()),
        }
    }

    fn capacity(&self) -> usize {
        match self {
            // Some clients read the map on a connection of their own.
            Role::Bot(_) => 2 * world::MAX_SEATS,
            Role::Control(_) => 10,
            Role::Observer(_) => world::MAX_SEATS,
        }
    }

    fn hello(&self, full: bool) -> Message {
        let server_full = full.then_some(true);
        match self {
            Role::Bot(_) => messages::HelloBot { server_full, ..Default::default() }.into(),
            Role::Control(_) => messages::HelloControl { server_full, ..Default::default() }.into(),
            Role::Observer(_) => {
                messages::HelloObserver { server_full, ..Default::default() }.into()
            }
        }
    }
}

pub(super) struct Ports {
    poll: Poll,
    events: Events,
    listeners: Vec<TcpListener>,
    pub address: SocketAddr,
    pub guests: Vec<Guest>,
    next_token: usize,
    needs_password: bool,
}

impl Ports {
    /// Port 0 takes any three free ports in a row.
    pub fn open(address: SocketAddr, needs_password: bool) -> io::Result<Ports> {
        // The other two ports cheat and spy, so only a password opens them to the network.
        let private = if needs_password || address.ip().is_loopback() {
            address.ip()
        } else {
            Ipv4Addr::LOCALHOST.into()
        };
        let mut listeners = listen(address, private);
        for _ in 0..if address.port() == 0 { 100 } else { 0 } {
            listeners = listeners.or_else(|_| listen(address, private));
        }
        let mut listeners = listeners?;
        let poll = Poll::new()?;
        for (port, listener) in listeners.iter_mut().enumerate() {
            poll.registry().register(listener, Token(port), Interest::READABLE)?;
        }
        Ok(Ports {
            poll,
            events: Events::with_capacity(256),
            address: listeners[0].local_addr()?,
            listeners,
            guests: Vec::new(),
            next_token: FIRST_GUEST_TOKEN,
            needs_password,
        })
    }

    /// Sends what is due, waits for at most `timeout`, and takes in what has arrived.
    pub fn wait(&mut self, timeout: Duration, seats_full: bool) -> io::Result<()> {
        self.flush();
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            result => result?,
        }
        let mut knocked = [false; FIRST_GUEST_TOKEN];
        for event in &self.events {
            match self.guests.iter_mut().find(|guest| guest.token == event.token()) {
                Some(guest) => guest.link.receive(),
                None => knocked.get_mut(event.token().0).into_iter().for_each(|port| *port = true),
            }
        }
        (0..FIRST_GUEST_TOKEN)
            .filter(|&port| knocked[port])
            .try_for_each(|port| self.accept(port, seats_full))
    }

    pub fn flush(&mut self) {
        self.guests.iter_mut().for_each(|guest| guest.link.flush());
    }

    fn accept(&mut self, port: usize, seats_full: bool) -> io::Result<()> {
        for _ in 0..ACCEPTS_PER_WAKE {
            let link = match self.listeners[port].accept() {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                accepted => accepted.and_then(|(stream, peer)| Connection::new(stream, peer)),
            };
            // A client that vanished before it was accepted is no fault of the server.
            let Ok(mut link) = link else { continue };
            let role = Role::of_port(port);
            let alike = self.guests.iter().filter(|guest| {
                std::mem::discriminant(&guest.role) == std::mem::discriminant(&role)
            });
            let full =
                alike.count() >= role.capacity() || (seats_full && matches!(role, Role::Bot(_)));
            link.send(role.hello(full));
            link.flush();
            if !full {
                let token = Token(self.next_token);
                self.next_token += 1;
                self.poll.registry().register(
                    &mut link.stream,
                    token,
                    Interest::READABLE | Interest::WRITABLE,
                )?;
                self.guests.push(Guest {
                    link,
                    role,
                    trusted: !self.needs_password,
                    pending: None,
                    token,
                });
            }
        }
        // Registering again makes the next poll report those that still wait.
        self.poll.registry().reregister(&mut self.listeners[port], Token(port), Interest::READABLE)
    }
}

fn listen(bots: SocketAddr, private: IpAddr) -> io::Result<Vec<TcpListener>> {
    let bind = |address| {
        TcpListener::bind(address).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
        })
    };
    let first = bind(bots)?;
    let port = first.local_addr()?.port();
    let after = |offset| {
        let port = port
            .checked_add(offset)
            .ok_or_else(|| io::Error::other("the bot port must be below 65534"))?;
        bind(SocketAddr::new(private, port))
    };
    Ok(vec![first, after(crate::CONTROL_PORT_OFFSET)?, after(2)?])
}
