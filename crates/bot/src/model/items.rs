//! When each item is believed to be there.

/// An item that is this late is taken to be about to appear, not to have been taken again.
const GRACE: f32 = 0.5;
/// Seconds for which an item is left alone, for each time that the way to it has failed.
const SHUN: f32 = 20.0;

/// What a bot believes of one pick-up of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemState {
    /// Whether it is there and in sight.
    pub visible: bool,
    /// When it is, or was, expected back. It is believed to be there from then on.
    pub due: f32,
    /// Whether `due` comes from knowing when it was taken. If not, it is a guess.
    pub exact: bool,
    /// Until when it is left alone, because the bot got stuck on the way to it.
    pub shunned_until: f32,
    failures: u16,
    /// The latest time at which it is known to have been there.
    there_at: Option<f32>,
}

impl ItemState {
    pub(crate) fn give_up(&mut self, now: f32) {
        self.failures = self.failures.saturating_add(1);
        self.shunned_until = now + SHUN * f32::from(self.failures);
    }

    pub(super) fn seen(&mut self, now: f32) {
        self.due = self.due.min(now);
        self.there_at = Some(now);
        self.exact = false;
    }

    pub(super) fn taken(&mut self, now: f32, respawn: f32) {
        self.due = now + respawn;
        self.there_at = Some(self.due);
        self.exact = true;
    }

    pub(super) fn missed(&mut self, now: f32, respawn: f32) {
        if self.due > now {
            return;
        }
        if self.exact && now < self.there_at.unwrap_or(now) + GRACE {
            self.due = now + 0.01;
            return;
        }
        // It was taken at some time since it was last there; expect the middle.
        let earliest = self.there_at.map_or(now, |then| (then + respawn).max(now));
        let latest = now + respawn;
        self.due = earliest.midpoint(latest);
        self.exact = latest - earliest < 2.0 * GRACE;
        if self.exact {
            self.there_at = Some(self.due);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_seen_to_vanish_is_timed_and_one_found_missing_is_guessed() {
        let mut item = ItemState::default();
        item.seen(10.0);
        item.missed(10.5, 30.0);
        assert_eq!((item.due, item.exact), (40.25, true));
        item.missed(40.3, 30.0);
        assert!(item.due < 41.0);
        item.missed(100.0, 30.0);
        assert_eq!((item.due, item.exact), (115.0, false));
    }
}
