use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};
use world::{Error, Match, Outcome, Spectator, TICKS_PER_SECOND};

use super::scoreboard::clock;

/// A bar on standard error that shows game time. It is hidden unless that is a terminal.
#[derive(Default)]
pub struct Progress {
    bar: Option<ProgressBar>,
}

impl Spectator for Progress {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        if game.ticks().is_multiple_of(TICKS_PER_SECOND) {
            let bar = self.bar.get_or_insert_with(|| new_bar(game));
            if !bar.is_hidden() {
                bar.set_position(game.ticks().into());
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn end(&mut self, _: &mut Match, _: &Outcome) -> Result<(), Error> {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
        Ok(())
    }
}

fn new_bar(game: &Match) -> ProgressBar {
    let (bar, template) = match game.rules.ticks {
        Some(limit) => (ProgressBar::new(limit.into()), "{msg} {wide_bar} {clock}"),
        None => (ProgressBar::no_length(), "{msg} {clock}"),
    };
    let style = ProgressStyle::with_template(template).expect("a valid template").with_key(
        "clock",
        |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&clock(world::seconds(state.pos() as u32)));
        },
    );
    bar.with_style(style).with_message(game.world.handshake().game.level.escape_debug().to_string())
}
