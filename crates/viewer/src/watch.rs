//! Shows a match while it is played.

use std::{
    collections::BTreeMap,
    io, mem,
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use replay::{Drafts, Minds, Output, Recorder, Replay, ReplayFile, Seat, team_of};
use world::{Error, Match, Outcome, SeatId, Spectator};

use crate::{
    Viewer,
    api::Site,
    breakpoints,
    control::{Control, ReloadError},
    reload::Saves,
};

/// How long the match waits for an order before it looks for saved files again.
const PATIENCE: Duration = Duration::from_millis(60);

/// What sets the pace of a watched match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The page, which starts at real time.
    Viewer,
    /// A world that runs in real time by itself. The page can only pause.
    World,
}

/// A spectator that shows a match in a [`Viewer`], lets the page pause and step it, and reloads
/// a bot whose file is saved.
pub struct Watch<'a> {
    viewer: &'a Viewer,
    recorder: Recorder<Copy>,
    control: Arc<Control>,
    site: Option<Arc<Site>>,
    /// By the first seat of each team.
    saves: BTreeMap<SeatId, Saves>,
    last_tick: Instant,
}

/// Keeps the recorder's bytes for the page, and passes them on to a file.
struct Copy {
    bytes: Vec<u8>,
    file: Option<ReplayFile>,
}

impl Output for Copy {
    fn append(&mut self, drafts: Drafts) -> io::Result<()> {
        self.bytes.extend(drafts.pack());
        self.file.as_mut().map_or(Ok(()), |file| file.append(drafts))
    }

    fn close(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), Output::close)
    }
}

impl Watch<'_> {
    /// Watches one match, which is also recorded to `file` if there is one.
    pub fn new(viewer: &Viewer, pace: Pace, minds: Minds, file: Option<ReplayFile>) -> Watch<'_> {
        Watch {
            viewer,
            recorder: Recorder::new(Copy { bytes: Vec::new(), file }, minds),
            control: Arc::new(Control::new(pace)),
            site: None,
            saves: BTreeMap::new(),
            last_tick: Instant::now(),
        }
    }

    /// Gives the page the new ticks, and pauses the match if they hit a breakpoint.
    fn publish(&mut self) -> Result<(), Error> {
        let site = self.site.as_ref().ok_or("the viewer missed the start of the match")?;
        let bytes = mem::take(&mut self.recorder.out().bytes);
        let preview = self.recorder.preview()?;
        if let Some(file) = &mut self.recorder.out().file {
            file.preview(preview.clone())?;
        }
        site.update(|replay| {
            let first_new = replay.ticks();
            replay.extend(&bytes, &preview)?;
            let state = &mut *self.control.lock();
            if let Some(hit) = breakpoints::first_hit(replay, &state.breakpoints, first_new)? {
                (state.paused, state.hit) = (true, Some(hit));
            }
            Ok(())
        })
    }

    fn reload_saved(&mut self, game: &mut Match) {
        let mut errors = Vec::new();
        for seated in &mut game.sides {
            let first = seated.seats.start;
            let Some(team) = team_of(seated) else { continue };
            let saves = self.saves.entry(first).or_insert_with(|| Saves::of(team));
            if saves.reload(team) {
                self.recorder.note_reload(first, team);
            }
            errors.extend(
                saves.error.clone().map(|text| ReloadError { player: first as Seat, text }),
            );
        }
        self.control.lock().reload_errors = errors;
    }
}

impl Spectator for Watch<'_> {
    fn begin(&mut self, game: &mut Match) -> Result<(), Error> {
        self.recorder.begin(game)?;
        let replay = Replay::from_bytes(mem::take(&mut self.recorder.out().bytes))?;
        self.site = Some(self.viewer.open(replay, Some(Arc::clone(&self.control))));
        Ok(())
    }

    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        let flow = self.recorder.after_tick(game)?;
        self.publish()?;
        self.last_tick = loop {
            self.reload_saved(game);
            if let Some(due) = self.control.await_tick(self.last_tick, PATIENCE) {
                break due;
            }
        };
        Ok(flow)
    }

    fn end(&mut self, game: &mut Match, outcome: &Outcome) -> Result<(), Error> {
        self.recorder.end(game, outcome)?;
        self.publish()
    }
}
