//! Bots over TCP: the experiment of Rusnák's chapter 7, and a full server in real time.
//!
//! `cargo bench -p fraglog-net`

mod crowd;
mod thesis;

use std::{
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use net::{Client, ClientOptions, Server, ServerOptions};
use world::{Match, Rules, Seat, Side};

fn main() {
    thesis::run();
    crowd::run();
}

/// Serves one match on a thread of its own. `play` gets the match and the server, and plays it.
fn serve<T: Send + 'static>(
    map: &'static str,
    seconds: u32,
    clients: usize,
    lockstep: bool,
    play: fn(&mut Match, &mut Server) -> T,
) -> (u16, JoinHandle<T>) {
    let (opened, port) = mpsc::channel();
    let served = thread::spawn(move || {
        let address = ([127, 0, 0, 1], 0).into();
        let mut server =
            Server::open(ServerOptions { address, clients, lockstep, ..ServerOptions::default() })
                .expect("free ports");
        opened.send(server.address().port()).expect("a waiting caller");
        let rules = Rules { ticks: Some(seconds * world::TICKS_PER_SECOND), ..Rules::default() };
        let level = Arc::new(level::Level::open(map).expect("a shipped map"));
        play(
            &mut Match::new(
                Box::new(arena::Arena::new(level, rules).expect("a deathmatch map")),
                rules,
            ),
            &mut server,
        )
    });
    (port.recv().expect("a server"), served)
}

fn play_on(port: u16, sides: impl Iterator<Item = Box<dyn Side>>) {
    let (host, wait) = ("127.0.0.1".into(), Duration::ZERO);
    let options = ClientOptions {
        host,
        port,
        password: None,
        wait,
        ticks: None,
        log: Box::new(|news| eprintln!("{news}")),
    };
    let mut client =
        Client::new(options, sides.map(|side| (side, vec![Seat::default()])).collect());
    let game = client.join().expect("a seat for each bot");
    client.play(game, Vec::new()).expect("a match").expect("its end");
}
