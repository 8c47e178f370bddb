//! One match as the module sees it: the link to the host, and the turn that is taken before each frame.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use crate::chronicle::Chronicle;
use crate::codec::{self, Wire};
use crate::engine::{self, Mover};
use crate::memory::Memory;
use crate::pilot::Pilot;
use crate::survey::{Chart, survey};
use crate::switches::find_switches;
use crate::wire::{ClientOrder, Entry, Hello, Level, Order, Orders, PLAY_STARTS_MS, Setup};

/// Ends the engine. Its log goes to the host, which shows the last lines.
pub fn fail(reason: &str) -> ! {
    eprintln!("fraglog's game module: {reason}");
    std::process::exit(1)
}

/// The host gives the engine a socket each as its standard input and output. The engine itself writes only to its
/// standard error, and finds its input always empty.
struct Host {
    input: BufReader<UnixStream>,
    output: UnixStream,
    buffer: Vec<u8>,
}

impl Host {
    fn connect() -> io::Result<Self> {
        let input = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        // The engine's console has made it non-blocking.
        input.set_nonblocking(false)?;
        let output = io::stdout().as_fd().try_clone_to_owned()?.into();
        Ok(Self { input: BufReader::new(input), output, buffer: Vec::new() })
    }

    fn send(&mut self, value: &impl Wire) {
        codec::send(&mut self.output, value, &mut self.buffer)
            .unwrap_or_else(|_| fail("the host is gone"));
    }

    fn receive<T: Wire>(&mut self) -> T {
        codec::receive(&mut self.input, &mut self.buffer)
            .unwrap_or_else(|_| fail("the host is gone"))
    }
}

#[derive(PartialEq)]
enum Phase {
    Loading,
    Playing,
    Quitting,
}

pub struct Game {
    host: Host,
    phase: Phase,
    pub setup: Setup,
    pub memory: Option<Memory>,
    pub chronicle: Chronicle,
    /// Asked of the console, and not yet in the game.
    entries: VecDeque<Entry>,
    /// By client. The other clients are people.
    pub bots: BTreeMap<u8, Entry>,
    pub pilots: Vec<Pilot>,
    pub chart: Chart,
}

impl Game {
    pub fn connect() -> Self {
        let mut host = Host::connect().unwrap_or_else(|error| fail(&error.to_string()));
        host.send(&Hello { name: "fraglog".into() });
        let setup = host.receive();
        let (chronicle, entries, bots, pilots, chart) = Default::default();
        Self {
            host,
            phase: Phase::Loading,
            setup,
            memory: None,
            chronicle,
            entries,
            bots,
            pilots,
            chart,
        }
    }

    /// Tells the host of the last frame and takes its orders for the next. Returns the seats that are to die.
    pub fn take_turn(&mut self, time: i32) -> Vec<u8> {
        let Some(memory) =
            self.memory.filter(|_| time >= PLAY_STARTS_MS && self.phase != Phase::Quitting)
        else {
            return Vec::new();
        };
        if self.phase == Phase::Loading {
            self.begin(&memory);
        }

        self.chronicle.record(&memory, time);
        self.chronicle.frame.names.retain(|named| !self.bots.contains_key(&named.client));
        for pilot in &mut self.pilots {
            let mut view = pilot.senses.sense(pilot.seat, &self.chronicle, &memory);
            view.sensations.append(&mut pilot.legs.reports);
            view.travelling = pilot.legs.should_progress(time);
            self.chronicle.frame.views.push(view);
        }
        self.host.send(&self.chronicle.frame);
        self.chronicle.frame.entered.clear();
        for (pilot, view) in self.pilots.iter_mut().zip(self.chronicle.frame.views.drain(..)) {
            pilot.view = view;
        }

        let orders = self.host.receive();
        self.obey(orders, time)
    }

    fn begin(&mut self, memory: &Memory) {
        self.phase = Phase::Playing;
        // Cheats were on only so that the frame length could be fixed. People who join must not have them.
        engine::set_cvar(c"sv_cheats", c"0");
        self.chronicle.find_item_spots(memory);
        let (nodes, landmarks) = survey(&mut self.chronicle.spots);
        self.chart = Chart { landmarks, switches: find_switches(memory) };
        self.host.send(&Level { nodes, items: self.chronicle.spots.clone() });
    }

    fn obey(&mut self, Orders { entries, orders, quit }: Orders, time: i32) -> Vec<u8> {
        let mut suicides = Vec::new();
        for ClientOrder { client, order } in orders {
            match &order {
                Order::Suicide => suicides.push(client),
                Order::Say { text } => self.tell_people(text),
                Order::Leave => self.remove(client),
                order => {
                    let pilots = self.pilots.iter_mut().filter(|pilot| pilot.seat == client);
                    pilots.for_each(|pilot| pilot.obey(order, &self.chart, time));
                }
            }
        }
        for entry in entries {
            engine::run_later(&format!("addbot {}", entry.addbot));
            self.entries.push_back(entry);
        }
        if quit {
            self.phase = Phase::Quitting;
            engine::run_later("quit");
        }
        suicides
    }

    /// The game has found a client number for the bot that it is adding.
    pub fn seat_next_entry(&mut self, client: i32) {
        let (Some(entry), Ok(client)) = (self.entries.pop_front(), u8::try_from(client)) else {
            return;
        };
        if entry.ours {
            let mover = Mover::new()
                .unwrap_or_else(|| fail("the bot library has no room for another player"));
            self.pilots.push(Pilot::new(client, self.setup.seed, mover));
        }
        self.bots.insert(client, entry);
        self.chronicle.frame.entered.push(client);
    }

    fn remove(&mut self, client: u8) {
        engine::run_later(&format!("clientkick {client}"));
        self.bots.remove(&client);
        self.pilots
            .extract_if(.., |pilot| pilot.seat == client)
            .for_each(|pilot| pilot.legs.mover.free());
    }

    fn tell_people(&self, text: &str) {
        let plain: String = text
            .chars()
            .filter(|&c| c == ' ' || c.is_ascii_graphic() && c != '"')
            .take(150)
            .collect();
        for person in self.chronicle.clients().filter(|client| !self.bots.contains_key(client)) {
            engine::tell_client(person, &format!("chat \"{plain}\""));
        }
    }
}
