//! All that a world tells a client before play, as one value and as a sequence of messages.

use crate::{Line, Message, messages::*};

/// A navigation point and the links that leave it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavNode {
    /// The point.
    pub point: NavPoint,
    /// The links from it.
    pub links: Vec<NavLink>,
}

/// The match and its map. Bots in one process share one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handshake {
    /// The rules.
    pub game: GameInfo,
    /// Changes to the rules.
    pub mutators: Vec<Mutator>,
    /// What each class of item does.
    pub item_types: Vec<ItemType>,
    /// The navigation graph.
    pub nav: Vec<NavNode>,
    /// Lifts and doors.
    pub movers: Vec<Mover>,
    /// Every pick-up.
    pub items: Vec<Item>,
    /// Who was in the game when the handshake was sent.
    pub players: Vec<Player>,
}

impl Handshake {
    /// The whole handshake, from `SHS` to `EHS`.
    pub fn messages(&self) -> Vec<Message> {
        let mut all = vec![HandshakeStart::default().into(), self.game.clone().into()];
        all.extend(list::<MutatorsStart, _, MutatorsEnd>(&self.mutators));
        all.extend(self.item_type_list());
        all.extend(self.nav_list());
        all.extend(list::<MoversStart, _, MoversEnd>(&self.movers));
        all.extend(self.item_list());
        all.extend(Self::player_list(&self.players));
        all.push(HandshakeEnd::default().into());
        all
    }

    /// `SITC` to `EITC`.
    pub fn item_type_list(&self) -> impl Iterator<Item = Message> {
        list::<ItemTypesStart, _, ItemTypesEnd>(&self.item_types)
    }

    /// `SNAV` to `ENAV`.
    pub fn nav_list(&self) -> impl Iterator<Item = Message> {
        let nodes = self.nav.iter().flat_map(|node| {
            std::iter::once(node.point.clone().into())
                .chain(list::<LinksStart, _, LinksEnd>(&node.links))
        });
        framed::<NavPointsStart, NavPointsEnd>(nodes)
    }

    /// `SINV` to `EINV`.
    pub fn item_list(&self) -> impl Iterator<Item = Message> {
        list::<ItemsStart, _, ItemsEnd>(&self.items)
    }

    /// `SPLR` to `EPLR`.
    pub fn player_list(players: &[Player]) -> impl Iterator<Item = Message> {
        list::<PlayersStart, _, PlayersEnd>(players)
    }

    /// The handshake as a client would read it from the wire. A world calls this once.
    pub fn rounded(mut self) -> Handshake {
        self.game.round();
        self.item_types.iter_mut().for_each(ItemType::round);
        for node in &mut self.nav {
            node.point.round();
            node.links.iter_mut().for_each(NavLink::round);
        }
        self.movers.iter_mut().for_each(Mover::round);
        self.items.iter_mut().for_each(Item::round);
        self.players.iter_mut().for_each(Player::round);
        self
    }
}

fn list<Start, Entry, Close>(entries: &[Entry]) -> impl Iterator<Item = Message>
where
    Start: Default + Into<Message>,
    Entry: Clone + Into<Message>,
    Close: Default + Into<Message>,
{
    framed::<Start, Close>(entries.iter().cloned().map(Into::into))
}

fn framed<Start, Close>(entries: impl Iterator<Item = Message>) -> impl Iterator<Item = Message>
where
    Start: Default + Into<Message>,
    Close: Default + Into<Message>,
{
    std::iter::once(Start::default().into()).chain(entries).chain([Close::default().into()])
}

/// Gathers a [`Handshake`] from messages. Any of its lists may be missing.
#[derive(Debug, Default)]
pub struct HandshakeReader {
    read: Handshake,
}

impl HandshakeReader {
    /// Takes the next message, and gives the handshake once that is `EHS`.
    pub fn push(&mut self, mut message: Message) -> Option<Handshake> {
        message.round();
        let read = &mut self.read;
        match message {
            Message::HandshakeStart(_) => *read = Handshake::default(),
            Message::GameInfo(game) => read.game = game,
            Message::Mutator(mutator) => read.mutators.push(mutator),
            Message::ItemType(item_type) => read.item_types.push(*item_type),
            Message::NavPoint(point) => read.nav.push(NavNode { point, links: Vec::new() }),
            Message::NavLink(link) => read.nav.last_mut()?.links.push(link),
            Message::Mover(mover) => read.movers.push(mover),
            Message::Item(item) => read.items.push(item),
            Message::Player(player) => read.players.push(player),
            Message::HandshakeEnd(_) => return Some(std::mem::take(read)),
            _ => {}
        }
        None
    }
}
