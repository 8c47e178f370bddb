//! The server, with the arena behind it, against scripted clients.

use std::{
    io::Write,
    net::{SocketAddr, TcpStream},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use net::{Server, ServerOptions};
use world::{Match, Rules};

use crate::peer::Peer;

struct Hosted {
    address: SocketAddr,
    log: mpsc::Receiver<String>,
    maps_played: thread::JoinHandle<Vec<String>>,
}

/// Serves matches of `ticks` until one ends by itself.
fn host(ticks: u32, adjust: fn(&mut ServerOptions)) -> Hosted {
    let (log, heard) = mpsc::channel();
    let (opened, address) = mpsc::channel();
    let maps_played = thread::spawn(move || {
        let mut options = ServerOptions {
            address: "127.0.0.1:0".parse().unwrap(),
            clients: 1,
            maps: vec!["DM-Foundry".into(), "DM-Cistern".into()],
            log: Box::new(move |line| drop(log.send(line.to_string()))),
            ..ServerOptions::default()
        };
        adjust(&mut options);
        let mut server = Server::open(options).unwrap();
        opened.send(server.address()).unwrap();
        let rules = Rules { ticks: Some(ticks), ..Rules::default() };
        let mut played = vec!["DM-Foundry".to_string()];
        loop {
            let map = played.last().unwrap().clone();
            let level = Arc::new(level::Level::open(&map).unwrap());
            Match::new(Box::new(arena::Arena::new(level, rules).unwrap()), rules)
                .play(&mut [&mut server])
                .unwrap();
            let Some(next) = server.next_match() else { return played };
            played.push(next.map.unwrap_or(map));
        }
    });
    Hosted { address: address.recv().unwrap(), log: heard, maps_played }
}

impl Hosted {
    fn knock(&self, offset: u16) -> Peer {
        Peer::new(TcpStream::connect((self.address.ip(), self.address.port() + offset)).unwrap())
    }

    fn connect(&self, offset: u16) -> Peer {
        let mut peer = self.knock(offset);
        peer.expect("HELLO_");
        peer
    }

    /// A classic client in the game, and its id.
    fn join(&self, name: &str) -> (Peer, String) {
        let mut bot = self.connect(0);
        bot.say(&format!("INIT {{Name {name}}}"));
        let inited = bot.expect("INITED");
        (bot, inited.split([' ', '}']).nth(2).unwrap().to_string())
    }

    fn reason_for_drop(&self) -> String {
        let line =
            std::iter::repeat_with(|| self.log.recv_timeout(Duration::from_secs(30)).unwrap())
                .find(|line| line.starts_with("dropped"));
        line.unwrap().split_once(": ").unwrap().1.to_string()
    }
}

const LONG: u32 = 20 * 60;

#[test]
fn a_classic_client_gets_what_pogamut_needs_and_no_extension() {
    let server = host(12, |_| {});
    let mut bot = server.connect(0);
    bot.say("READY");
    let handshake = bot.read_to("EHS");
    let frame: Vec<&str> =
        handshake.iter().map(String::as_str).filter(|line| !line.contains([' ', 'G'])).collect();
    assert_eq!(
        frame.join(" "),
        "SHS SMUT EMUT SITC EITC SNAV ENAV SMOV EMOV SINV EINV SPLR EPLR EHS"
    );
    bot.say("CONF {Name early}|INIT {Name Hunter-1} {Team 0} {DesiredSkill 5}");
    let play = bot.read_to("FIN");
    let types: Vec<&str> = play.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(types[..3], ["CONFCH", "INITED", "SPW"]);
    assert!(
        play[0].contains("{Name Hunter-1}") && play[0].contains("{VisionTime 0.25}"),
        "{}",
        play[0]
    );
    assert!(
        types.contains(&"SLF")
            && !types.contains(&"TICK")
            && !handshake.concat().contains("TravelTime")
    );
    drop(bot);
    assert_eq!(server.maps_played.join().unwrap(), ["DM-Foundry"]);
}

#[test]
fn faulty_clients_are_dropped_with_a_reason_and_the_others_play_on() {
    let server = host(LONG, |_| {});
    let (mut good, _) = server.join("good");
    for (fault, reason) in [
        ("x".repeat(20_000), "it sent a line of over 16 KB"),
        (
            "MOVE {FirstLocation here}\r\n".repeat(10),
            "it sent rubbish: MOVE's FirstLocation must be",
        ),
        ("JUMP\r\n".repeat(200_000), "it flooded the server with over 256 KB"),
        (String::new(), "its connection closed"),
    ] {
        let (mut bad, _) = server.join("bad");
        // The server may close before all of it is written.
        bad.0.get_mut().write_all(fault.as_bytes()).ok();
        let _stays_open = (!fault.is_empty()).then_some(bad);
        let given = server.reason_for_drop();
        assert!(given.starts_with(reason), "{given}");
        good.expect("LEFT");
        good.expect("SLF");
    }
}

#[test]
fn a_client_that_reads_nothing_is_dropped() {
    let server = host(LONG, |options| options.patience = Duration::from_millis(200));
    let (mut deaf, _) = server.join("deaf");
    for _ in 0..10 {
        deaf.0.get_mut().write_all(b"GETNAVS\r\n").ok();
        thread::sleep(Duration::from_millis(60));
    }
    assert_eq!(server.reason_for_drop(), "it stalled: it read nothing for 0.2 s");
}

#[test]
fn lockstep_waits_for_done_but_not_for_ever() {
    let server =
        host(LONG, |options| (options.lockstep, options.patience) = (true, Duration::from_secs(1)));
    let mut bot = server.connect(0);
    bot.say("READY {Extensions True} {SkipMap True}");
    assert_eq!(bot.expect("TICK"), "TICK {Time 0.00}");
    bot.say("INIT|DONE|DONE");
    assert_eq!([bot.expect("TICK"), bot.expect("TICK")], ["TICK {Time 0.05}", "TICK {Time 0.10}"]);
    let rest = bot.read_to("DROPPED");
    assert!(rest.iter().all(|line| !line.starts_with("TICK")));
    assert_eq!(server.reason_for_drop(), "it stalled: no DONE for 1 s");
}

#[test]
fn a_web_page_cannot_post_commands() {
    let server = host(LONG, |_| {});
    let mut browser = server.connect(1);
    browser.say("POST / HTTP/1.1|Host: localhost||CHANGEMAP {MapName DM-Cistern}");
    assert_eq!(server.reason_for_drop(), "it sent rubbish: a line does not start with a command");
}

#[test]
fn nothing_passes_before_the_password() {
    let server = host(LONG, |options| options.password = Some("sesame".into()));
    let mut guest = server.connect(1);
    guest.say("GETPLRS");
    assert_eq!(server.reason_for_drop(), "it gave no password");
    for (password, reply) in [("guess", "PASSWDWRONG"), ("sesame", "EHS")] {
        let mut guest = server.connect(0);
        guest.say("READY");
        guest.expect("PASSWORD {BlockedByIP");
        guest.say(&format!("PASSWORD {{Password {password}}}"));
        guest.expect(reply);
    }
}

#[test]
fn a_control_client_pauses_restarts_kicks_and_changes_the_map() {
    let server = host(LONG, |_| {});
    let (mut bot, id) = server.join("ann");
    let (mut other, _) = server.join("bob");
    let mut control = server.connect(1);
    control.say("READY");
    control.expect("EHS");
    assert!(
        control
            .read_to("END")
            .iter()
            .any(|line| line.starts_with(&format!("PLR {{Id {id}}}")) && line.contains("Location"))
    );

    control.say("PAUSE {PauseAll True}");
    bot.expect("PAUSED");
    assert!(bot.expect("NFO").contains("{GamePaused True}"));
    thread::sleep(Duration::from_millis(150));
    control.say("PAUSE {PauseAll False}");
    assert_eq!(bot.read_to("RESUMED"), ["RESUMED"]);

    bot.say("CONF {VisionTime 0.1}");
    while !bot.expect("CONFCH").contains("{VisionTime 0.1") {}
    control.say("CONFGAME {Restart True}");
    bot.expect("GAMERESTART {Started True}");
    bot.expect("GAMERESTART {Finished True}");
    let entry = bot.read_to("SPW");
    assert!(entry.iter().all(|line| !line.starts_with("INITED")));
    let settings = entry.iter().rfind(|line| line.starts_with("CONFCH")).unwrap();
    assert!(settings.contains("{VisionTime 0.1"), "{settings}");

    control.say(&format!("KICK {{Id {id}}}"));
    bot.expect("FIN");
    assert!(other.expect("LEFT").contains("{Name ann}"));

    control.say("CHANGEMAP {MapName ../../secret.map}|GETMAPS|CHANGEMAP {MapName dm-cistern}");
    control.expect("IMAP {Name DM-Cistern}");
    assert_eq!(other.expect("MAPCHANGE"), "MAPCHANGE {MapName DM-Cistern}");
    other.expect("FIN");
}

#[test]
fn an_observer_follows_a_player_until_it_leaves() {
    let server = host(LONG, |_| {});
    let (mut bot, _) = server.join("ann");
    let mut observer = server.connect(2);
    observer.say("READY|INIT {Name nobody}|INIT {Name ann}");
    observer.expect("UNKNOWN PLAYER");
    observer.expect("BEG");
    let batch = observer.read_to("END");
    assert!(
        ["NFO", "SLF", "MYINV"].iter().all(|name| batch.iter().any(|line| line.starts_with(name))),
        "{batch:?}"
    );
    bot.say("JUMP");
    observer.expect("JUMP");
    bot.say("DISCONNECT");
    observer.expect("LOST CHILD");
}

#[test]
fn a_control_client_hears_a_bot_that_is_alone() {
    let server = host(LONG, |_| {});
    let mut control = server.connect(1);
    control.say("READY");
    control.expect("EHS");
    let (mut bot, id) = server.join("ann");
    assert_eq!(control.expect("JOIN"), format!("JOIN {{Id {id}}} {{Name ann}}"));
    bot.say("MESSAGE {Text hello} {Global True}");
    assert!(control.expect("VMS").ends_with("{Text hello}"));
    drop(bot);
    control.expect("LEFT");
}

#[test]
fn commands_past_256_wait_for_the_next_tick() {
    let server = host(LONG, |_| {});
    let mut bot = server.connect(0);
    bot.say("READY {Extensions True} {SkipMap True}|INIT");
    bot.expect("INITED");
    bot.write(&"PING\r\n".repeat(600));
    let mut answers = Vec::new();
    while answers.iter().sum::<usize>() < 600 {
        answers.push(bot.read_to("TICK").iter().filter(|line| line.starts_with("PONG")).count());
    }
    assert_eq!(answers.iter().max(), Some(&256), "{answers:?}");
}

#[test]
fn commands_past_256_that_cannot_wait_are_a_flood() {
    let server = host(LONG, |options| options.lockstep = true);
    let mut control = server.connect(1);
    control.write(&"PING\r\n".repeat(257));
    assert_eq!(server.reason_for_drop(), "it flooded the server with over 256 commands at once");
    let mut bot = server.connect(0);
    bot.say("READY {Extensions True} {SkipMap True}");
    bot.expect("TICK");
    bot.write(&"JUMP\r\n".repeat(257));
    assert_eq!(server.reason_for_drop(), "it flooded the server with over 256 commands in a turn");
}

#[test]
fn a_client_that_asks_for_more_than_it_reads_is_dropped() {
    let server = host(LONG, |_| {});
    let (mut greedy, _) = server.join("greedy");
    greedy.write(&"GETITC\r\n".repeat(5000));
    assert_eq!(server.reason_for_drop(), "it left 16 MB of messages unread");
}

#[test]
fn a_client_that_never_speaks_is_dropped() {
    let server = host(LONG, |options| options.patience = Duration::from_millis(125));
    let _mute = server.connect(0);
    assert_eq!(server.reason_for_drop(), "it stalled: it sent no command in its first 0.75 s");
}

#[test]
fn a_connection_too_many_is_told_that_the_server_is_full() {
    let server = host(LONG, |_| {});
    for (offset, capacity) in [(0, 64), (1, 10), (2, 32)] {
        let mut guests: Vec<_> = (0..=capacity).map(|_| server.knock(offset)).collect();
        let refused = guests
            .iter_mut()
            .position(|guest| guest.expect("HELLO_").contains("{ServerFull True}"));
        assert_eq!(refused, Some(capacity));
    }
}
