//! One bot's own costs of travel: its taste in items, and the links that have failed it.

use nav::{Coefficients, LinkId, Router};

use crate::Atlas;

/// Seconds added to a link for its first failure. Each further failure triples it.
const FIRST_PENALTY: f32 = 2.0;
/// A link is tried again after this many times its penalty, since what blocked it may be gone.
const PATIENCE: f32 = 30.0;

#[derive(Debug)]
struct Grudge {
    link: LinkId,
    penalty: f32,
    /// Infinite once the link has been given another chance.
    until: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Experience {
    /// Kept while the bot differs from the others, which share the atlas' router.
    own: Option<Router>,
    grudges: Vec<Grudge>,
}

impl Experience {
    pub fn router<'a>(&'a self, atlas: &'a Atlas) -> &'a Router {
        self.own.as_ref().unwrap_or(atlas.router())
    }

    pub fn set_coefficients(&mut self, atlas: &Atlas, coefficients: Coefficients) {
        if self.router(atlas).coefficients() != coefficients {
            self.own(atlas).set_coefficients(coefficients);
        }
    }

    pub fn link_failed(&mut self, atlas: &Atlas, link: LinkId, now: f32) {
        let earlier = self.grudges.extract_if(.., |grudge| grudge.link == link).next();
        let penalty = earlier.map_or(FIRST_PENALTY, |grudge| (grudge.penalty * 3.0).min(1000.0));
        self.grudges.push(Grudge { link, penalty, until: now + penalty * PATIENCE });
        self.own(atlas).set_penalty(link, penalty);
    }

    pub fn link_travelled(&mut self, link: LinkId, now: f32) {
        let Some(router) = &mut self.own else { return };
        self.grudges.retain_mut(|grudge| {
            if grudge.link == link || grudge.until < now {
                router.set_penalty(grudge.link, 0.0);
                grudge.until = f32::INFINITY;
            }
            grudge.link != link
        });
        // In a long match, each bot would otherwise fill a router of its own.
        let has_forgiven = self.grudges.iter().all(|grudge| grudge.until == f32::INFINITY);
        if has_forgiven && router.coefficients() == Coefficients::default() {
            self.own = None;
        }
    }

    fn own(&mut self, atlas: &Atlas) -> &mut Router {
        self.own.get_or_insert_with(|| atlas.router().clone())
    }
}
