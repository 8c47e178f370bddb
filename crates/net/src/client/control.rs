//! Connections to the control port, for the sides whose programs use it.

use std::{collections::BTreeMap, io, ops::ControlFlow, rc::Rc};

use gamebots::{Command, Message};
use world::{Error, MAX_COMMANDS, Match, Spectator};

use super::{ClientOptions, link::Link, remote::MAX_MESSAGES_PER_TICK};

pub(super) struct ControlLinks {
    options: Rc<ClientOptions>,
    /// By side. `None` has failed, and is not tried again in this match.
    links: BTreeMap<usize, Option<Link>>,
}

impl ControlLinks {
    pub fn new(options: Rc<ClientOptions>) -> ControlLinks {
        ControlLinks { options, links: BTreeMap::new() }
    }
}

impl Spectator for ControlLinks {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        let options = &*self.options;
        let report = |error: io::Error| (options.log)(&format!("no control connection: {error}"));
        for (index, seated) in game.sides.iter_mut().enumerate() {
            let Some(mail) = seated.side.control_mail() else { continue };
            mail.messages.clear();
            let slot =
                self.links.entry(index).or_insert_with(|| open(options).map_err(report).ok());
            if let Some(Err(error)) =
                slot.as_mut().map(|link| exchange(link, &mail.commands, &mut mail.messages))
            {
                report(error);
                *slot = None;
            }
            mail.commands.clear();
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn open(options: &ClientOptions) -> io::Result<Link> {
    let mut link =
        Link::open(&options.host, options.port.saturating_add(crate::CONTROL_PORT_OFFSET))?;
    link.shake_hands(options, false)?;
    Ok(link)
}

fn exchange(link: &mut Link, commands: &[Command], messages: &mut Vec<Message>) -> io::Result<()> {
    commands.iter().take(MAX_COMMANDS).for_each(|command| link.send(command));
    link.flush()?;
    while messages.len() < MAX_MESSAGES_PER_TICK
        && let Some(message) = link.poll()?
    {
        messages.push(message);
    }
    Ok(())
}
