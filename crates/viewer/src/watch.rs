//! Shows a match while it is played.

use std::{
    io::{self, Write},
    mem,
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use replay::{Minds, Recorder, Replay, ReplayFile};
use world::{Error, Match, Outcome, Spectator};

use crate::{Viewer, api::Site, breakpoints, control::Control, http};

/// A spectator that serves the match, paces it in real time, and lets the page pause and step it.
///
/// It goes on serving after the match, until it is dropped.
pub struct Watch {
    recorder: Recorder<Copy>,
    control: Arc<Control>,
    listener: Option<http::Listener>,
    announce: Box<dyn FnMut(&str)>,
    served: Option<(Arc<Site>, Viewer)>,
    last_tick: Instant,
}

/// Keeps the recorder's bytes for the page, and passes them on to a file.
struct Copy {
    bytes: Vec<u8>,
    file: Option<ReplayFile>,
}

impl Write for Copy {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_mut().map_or(Ok(()), |file| file.write_all(bytes))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Watch {
    /// Takes `port`, or if that is 0, a free one. When the match begins, `announce` gets the
    /// page's address. The match is also recorded to `file`, if there is one.
    pub fn new(
        port: u16,
        minds: Minds,
        file: Option<ReplayFile>,
        announce: impl FnMut(&str) + 'static,
    ) -> io::Result<Watch> {
        Ok(Watch {
            recorder: Recorder::new(Copy { bytes: Vec::new(), file }, minds),
            control: Arc::new(Control::new()),
            listener: Some(http::listen(port)?),
            announce: Box::new(announce),
            served: None,
            last_tick: Instant::now(),
        })
    }

    /// Gives the page the new ticks, and pauses the match if they hit a breakpoint.
    fn publish(&mut self) -> Result<(), Error> {
        let (site, _) = self.served.as_ref().ok_or("the viewer missed the start of the match")?;
        let bytes = mem::take(&mut self.recorder.out().bytes);
        let preview = self.recorder.preview()?;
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
}

impl Spectator for Watch {
    fn begin(&mut self, game: &mut Match) -> Result<(), Error> {
        let listener = self.listener.take().ok_or("a viewer shows only one match")?;
        self.recorder.begin(game)?;
        let replay = Replay::from_bytes(mem::take(&mut self.recorder.out().bytes))?;
        let site = Arc::new(Site::new(replay, Some(Arc::clone(&self.control))));
        let viewer = Viewer::serve(listener, Arc::clone(&site));
        (self.announce)(&viewer.url());
        self.served = Some((site, viewer));
        Ok(())
    }

    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        let flow = self.recorder.after_tick(game)?;
        self.publish()?;
        self.last_tick = loop {
            if let Some(due) = self.control.await_tick(self.last_tick, Duration::from_millis(100)) {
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
