//! A mind with its bodies, as one side of a match.

use std::any::Any;
use std::sync::Arc;

use diagnostic::{Diagnostics, Source};
use gamebots::{Handshake, Message, Text};
use world::{Conduct, Mailbox, Side, side_seed};

use crate::{Atlas, Body, Log};

/// Decides for one or more bodies. Those are named by their index.
pub trait Mind: Any {
    /// Thinks for one tick. The world models are up to date; skills started now steer at once.
    fn think(&mut self, bodies: &mut [Body], log: &mut Log);

    /// A match begins: the bodies have a new map and know nothing else.
    fn begin_match(&mut self, _bodies: &mut [Body], _seed: u64) {}

    /// Sees a body's messages of this tick, before [`think`](Self::think).
    fn handle_messages(&mut self, _body: usize, _messages: &[Message]) {}

    /// Whether a body joins each match without [`Body::connect`].
    fn joins_by_itself(&self, _body: usize) -> bool {
        true
    }

    /// The mailbox of the control connection, if the mind uses one.
    fn control_mail(&mut self) -> Option<&mut Mailbox> {
        None
    }

    /// How a body's program has behaved.
    fn conduct(&self, _body: usize) -> Conduct {
        Conduct::default()
    }

    /// The files that the mind is made of.
    fn sources(&self) -> Vec<Source> {
        Vec::new()
    }

    /// Reads those files again. After an error the old program plays on.
    fn reload(&mut self) -> Result<(), Diagnostics> {
        Ok(())
    }
}

/// One bot, or several that share a mind.
pub struct Team {
    /// Where the bots' prints and warnings go.
    pub log: Log,
    bodies: Vec<Body>,
    mind: Box<dyn Mind>,
    /// The side's time at the first tick of this match.
    epoch: Option<f64>,
    /// For each body, how many finished skills the mind is being shown.
    reported: Vec<usize>,
}

impl Team {
    /// A team with a body for each name.
    pub fn new(names: impl IntoIterator<Item = impl Into<Text>>, mind: Box<dyn Mind>) -> Team {
        let bodies: Vec<_> = names.into_iter().map(Body::new).collect();
        Team { log: Log::default(), reported: vec![0; bodies.len()], bodies, mind, epoch: None }
    }

    /// The bodies, in the order of their seats.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The bodies, to change.
    pub fn bodies_mut(&mut self) -> &mut [Body] {
        &mut self.bodies
    }

    /// The mind.
    pub fn mind(&self) -> &dyn Mind {
        &*self.mind
    }

    /// The mind, if it is an `M`.
    pub fn mind_as<M: Mind>(&mut self) -> Option<&mut M> {
        (&mut *self.mind as &mut dyn Any).downcast_mut()
    }

    /// Reads the mind's files again; see [`Mind::reload`].
    pub fn reload(&mut self) -> Result<(), Diagnostics> {
        self.mind.reload()
    }

    fn tick(&mut self, time: f32, mail: &mut [Mailbox]) {
        for (index, (body, mailbox)) in self.bodies.iter_mut().zip(&*mail).enumerate() {
            body.sense(time, &mailbox.messages);
            self.mind.handle_messages(index, &mailbox.messages);
            self.reported[index] = body.finished().len();
        }
        self.mind.think(&mut self.bodies, &mut self.log);
        for ((body, mailbox), &reported) in self.bodies.iter_mut().zip(mail).zip(&self.reported) {
            body.act(reported, &mut mailbox.commands);
        }
    }
}

impl Side for Team {
    fn names(&self) -> Vec<Text> {
        self.bodies.iter().map(|body| body.name().into()).collect()
    }

    fn begin_match(&mut self, handshake: &Arc<Handshake>, seed: u64) {
        self.end_match();
        let atlas = Atlas::shared(handshake);
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.begin_match(atlas.clone(), side_seed(seed, index));
            if self.mind.joins_by_itself(index) {
                body.connect();
            }
        }
        self.mind.begin_match(&mut self.bodies, seed);
        self.epoch = None;
    }

    fn think(&mut self, time: f64, mail: &mut [Mailbox]) {
        let epoch = *self.epoch.get_or_insert(time);
        self.tick((time - epoch) as f32, mail);
    }

    fn end_match(&mut self) {
        let was_on = self.bodies.iter().find(|body| body.match_is_on());
        let time = was_on.map(|body| body.model().time);
        self.bodies.iter_mut().for_each(Body::end_match);
        // The next match may begin before the next tick, and the mind must not miss this end.
        if let Some(time) = time {
            self.tick(time, &mut vec![Mailbox::default(); self.bodies.len()]);
        }
    }

    fn control_mail(&mut self) -> Option<&mut Mailbox> {
        self.mind.control_mail()
    }

    fn conduct(&self, bot: usize) -> Conduct {
        self.mind.conduct(bot)
    }
}
