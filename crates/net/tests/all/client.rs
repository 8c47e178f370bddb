//! The client, against a stand-in that shows the quirks of a real GameBots2004 server.

use std::{cell::RefCell, net::TcpListener, rc::Rc, sync::Arc, thread, time::Duration};

use gamebots::{Command, Handshake, Line, Text};
use net::{Client, ClientOptions};
use world::{Conduct, Error, Mailbox, Outcome, Seat, Side};

use crate::peer::Peer;

/// Joins each match, and writes down all that it is told: a line for each tick with messages.
#[derive(Clone, Default)]
struct Diarist {
    diary: Rc<RefCell<Vec<String>>>,
    joined: bool,
    time: f64,
    control: Option<Mailbox>,
}

impl Side for Diarist {
    fn names(&self) -> Vec<Text> {
        vec!["ann".into()]
    }

    fn begin_match(&mut self, handshake: &Arc<Handshake>, _: u64) {
        self.diary.borrow_mut().push(format!(
            "match {} with {} points",
            handshake.game.level,
            handshake.nav.len()
        ));
        self.joined = false;
    }

    fn think(&mut self, time: f64, mail: &mut [Mailbox]) {
        assert!(time >= std::mem::replace(&mut self.time, time));
        let control = self.control.iter().flat_map(|control| &control.messages);
        let names: Vec<&str> = mail[0].messages.iter().chain(control).map(Line::name).collect();
        self.diary.borrow_mut().extend((!names.is_empty()).then(|| names.join(" ")));
        if !std::mem::replace(&mut self.joined, true) {
            mail[0].commands.extend([Command::named("INIT"), Command::named("GOTO")]);
            self.control
                .iter_mut()
                .for_each(|control| control.commands.push(Command::named("GETMAPS")));
        }
    }

    fn end_match(&mut self) {
        self.diary.borrow_mut().push("end".into());
    }

    fn control_mail(&mut self) -> Option<&mut Mailbox> {
        self.control.as_mut()
    }

    fn conduct(&self, _: usize) -> Conduct {
        Conduct::default()
    }
}

fn play(port: u16, bots: &[Diarist], password: Option<&str>, wait: u64) -> Result<Outcome, Error> {
    play_with_log(port, bots, password, wait, Box::new(|_| {}))
}

fn play_with_log(
    port: u16,
    bots: &[Diarist],
    password: Option<&str>,
    wait: u64,
    log: net::Log,
) -> Result<Outcome, Error> {
    let password = password.map(String::from);
    let options = ClientOptions {
        host: "127.0.0.1".into(),
        port,
        password,
        wait: Duration::from_secs(wait),
        ticks: None,
        log,
    };
    let sides =
        bots.iter().map(|bot| (Box::new(bot.clone()) as Box<dyn Side>, vec![Seat::named("ann")]));
    let mut client = Client::new(options, sides.collect());
    loop {
        let game = client.join()?;
        if let Some(outcome) = client.play(game, Vec::new())? {
            return Ok(outcome);
        }
    }
}

fn stand_in(script: impl FnOnce(TcpListener) + Send + 'static) -> (u16, thread::JoinHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    (listener.local_addr().unwrap().port(), thread::spawn(|| script(listener)))
}

fn greet(listener: &TcpListener) -> Peer {
    let mut bot = Peer::new(listener.accept().unwrap().0);
    bot.say("HELLO_BOT");
    bot
}

fn handshake(bot: &mut Peer, level: &str) {
    bot.expect("READY");
    bot.say(&format!("SHS|NFO {{Gametype BotDeathMatch}} {{Level {level}}} {{TimeLimit 120}}"));
    bot.say("SNAV|NAV {Id A.P1} {Location 0,0,0} {Visible false}|SNGP|INGP {Id A.P2} {Flags 1}|ENGP|ENAV|EHS");
}

fn admit(bot: &mut Peer, id: &str) {
    assert_eq!(bot.read_to("CONF"), ["INIT {Name ann}", "CONF {VisionTime 0.05}"]);
    bot.say(&format!("CONFCH {{BotId {id}}}|INITED {{BotId {id}}}|SPW"));
}

#[test]
fn a_bot_gets_whole_batches_through_every_quirk() {
    let (port, server) = stand_in(|listener| {
        let mut bot = greet(&listener);
        handshake(&mut bot, "DM-A");
        admit(&mut bot, "A.Bot0");
        bot.write("BEG {Time 300.25}\r\nSLF {Name a b} {Combo None} {Weapon } {Loca");
        thread::sleep(Duration::from_millis(150));
        bot.say("tion 1.00,2.00,3.00}|NAV {Id A.P1} {Visible True}|INV {Id A.Dropid59} {Dropped True}|END {Time 300.25}");
        bot.say("SPEECH {raw text|VMS {Name x} {y} {Text hi}|NFO {Level DM-A}|ITC {PickupType P}|TCH {Id A.T}|TRC {HitID A.W}");
        bot.say("KIL {Id A.Rival} {Killer A.Bot0}|DIE {Killer None} {DeathString it fell}|PLS {Id A.Bot0} {Score 7}|FIN|FIN");
        // A real server need not close after `FIN`. This one waits for the client to.
        std::io::copy(&mut bot.0, &mut std::io::sink()).ok();
    });
    let bot = Diarist::default();
    let outcome = play(port, std::slice::from_ref(&bot), None, 5).unwrap();
    server.join().unwrap();
    let diary = bot.diary.take();
    assert!(diary.iter().any(|tick| tick.contains("BEG SLF NAV INV END")), "{diary:?}");
    assert!(diary.join(" ").ends_with("END VMS NFO ITC TCH TRC KIL DIE PLS FIN end"), "{diary:?}");
    let ann = &outcome.players[0].standing;
    assert_eq!((ann.score, ann.kills, ann.deaths, ann.suicides), (7, 1, 1, 1));
    assert!(outcome.unrepeatable);
}

#[test]
fn bots_share_one_map_and_survive_a_full_server_a_map_change_and_a_lost_connection() {
    let (port, server) = stand_in(|listener| {
        Peer::new(listener.accept().unwrap().0).say("HELLO_BOT {ServerFull True}");
        for (level, farewell) in
            [("DM-A", "MAPCHANGE {MapName DM-B}|FIN"), ("DM-B", ""), ("DM-C", "FIN")]
        {
            let mut first = greet(&listener);
            handshake(&mut first, level);
            let mut second = greet(&listener);
            admit(&mut first, "Bot0");
            admit(&mut second, "Bot1");
            first.say(farewell);
            second.say(farewell);
        }
    });
    let bots = [Diarist::default(), Diarist::default()];
    assert_eq!(play(port, &bots, None, 5).unwrap().map, "DM-C");
    server.join().unwrap();
    let matches: Vec<String> = bots[1]
        .diary
        .take()
        .into_iter()
        .filter(|line| line.starts_with("match") || line == "end")
        .collect();
    assert_eq!(
        matches.join(", "),
        "match DM-A with 1 points, end, match DM-B with 1 points, end, match DM-C with 1 points, end"
    );
}

#[test]
fn a_wrong_password_is_not_tried_again() {
    let (port, server) = stand_in(|listener| {
        let mut bot = greet(&listener);
        bot.expect("READY");
        bot.say("PASSWORD {BlockedByIP 127.0.0.1:3000}");
        assert_eq!(bot.expect("PASSWORD"), "PASSWORD {Password guess}");
        bot.say("PASSWDWRONG");
    });
    let error = play(port, &[Diarist::default()], Some("guess"), 60).unwrap_err();
    server.join().unwrap();
    assert_eq!(
        error.to_string(),
        format!("cannot play on 127.0.0.1:{port}: the password is wrong")
    );
}

#[test]
fn a_side_can_use_the_control_port() {
    let (bots, control) = loop {
        let bots = TcpListener::bind("127.0.0.1:0").unwrap();
        if let Ok(control) = TcpListener::bind(("127.0.0.1", bots.local_addr().unwrap().port() + 1))
        {
            break (bots, control);
        }
    };
    let port = bots.local_addr().unwrap().port();
    let server = thread::spawn(move || {
        let mut bot = greet(&bots);
        handshake(&mut bot, "DM-A");
        let mut control = Peer::new(control.accept().unwrap().0);
        control.say("HELLO_CONTROL_SERVER");
        handshake(&mut control, "DM-A");
        control.expect("GETMAPS");
        control.say("SMAP|IMAP {Name DM-B}|EMAP");
        admit(&mut bot, "Bot0");
        thread::sleep(Duration::from_millis(500));
        bot.say("FIN");
    });
    let bot = Diarist { control: Some(Mailbox::default()), ..Diarist::default() };
    play(port, std::slice::from_ref(&bot), None, 5).unwrap();
    server.join().unwrap();
    assert!(bot.diary.take().iter().any(|tick| tick.contains("SMAP IMAP EMAP")));
}

#[test]
fn a_handshake_without_end_is_given_up() {
    let (port, server) = stand_in(|listener| {
        let mut bot = greet(&listener);
        bot.expect("READY");
        bot.write(&"SHS\n".repeat(1_000_000));
    });
    let error = play(port, &[Diarist::default()], None, 5).unwrap_err();
    server.join().unwrap();
    assert!(error.to_string().ends_with("the handshake has over 1000000 lines"), "{error}");
}

#[test]
fn a_batch_or_a_line_without_end_counts_as_a_lost_server() {
    for (flood, reason) in [
        ("BEG\n".repeat(50_001), "over 50000 messages in a tick"),
        ("x".repeat(16 * 1024 + 1), "a line of over 16 KB"),
    ] {
        let (port, server) = stand_in(move |listener| {
            for text in [&flood, "FIN\n"] {
                let mut bot = greet(&listener);
                handshake(&mut bot, "DM-A");
                admit(&mut bot, "Bot0");
                bot.write(text);
                std::io::copy(&mut bot.0, &mut std::io::sink()).ok();
            }
        });
        let (log, heard) = std::sync::mpsc::channel();
        let log = Box::new(move |line: &str| log.send(line.to_owned()).unwrap());
        play_with_log(port, &[Diarist::default()], None, 5, log).unwrap();
        server.join().unwrap();
        assert_eq!(heard.recv().unwrap(), format!("lost the server: the server sent {reason}"));
    }
}
