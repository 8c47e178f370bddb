//! Any GameBots message as an event, and any command as an action.

use agentspeak::{ActionError, Call, EventKind, Functor, Inbox, Symbol, Term, Trigger};
use gamebots::{Command, Id, Kind, Line, Message, Value};

use super::actor::{Actor, Entry, entries};
use super::names::{Names, coordinates, symbol, to_team};
use super::vocabulary::Word;
use crate::WorldModel;

pub(super) const PERCEPTS: [Word; 2] = [
    Word::percept("gb_*", "Any message to the bot, as an event with no belief."),
    Word::percept("control_*", "Any message of the control connection, likewise."),
];

pub(super) const ACTIONS: &[Entry] = entries! { action:
    "gb(Type,Attributes)" "Sends any command."
        |bot, call| bot.send(command(bot, call)?);
    "control(Type,Attributes)" "Sends any command on the control connection."
        |bot, call| bot.send_control(command(bot, call)?);
};

/// The types of message that a program has plans for, on one connection.
#[derive(Default)]
pub(super) struct Listener {
    known: Vec<(&'static str, Symbol)>,
    unknown: Option<Symbol>,
}

impl Listener {
    /// `prefix` is `gb` or `control`.
    pub fn new(prefix: &str, is_mentioned: impl Fn(Functor) -> bool) -> Listener {
        let wanted = |name: &str| {
            let event = Symbol::new(&format!("{prefix}_{}", name.to_ascii_lowercase()));
            is_mentioned(Functor::new(event, 0)).then_some(event)
        };
        let known = Message::NAMES.iter().filter_map(|&name| Some((name, wanted(name)?))).collect();
        Listener { known, unknown: wanted("unknown") }
    }

    pub fn is_deaf(&self) -> bool {
        self.known.is_empty() && self.unknown.is_none()
    }

    /// Those of `messages` that would raise an event.
    pub fn wanted<'a>(&'a self, messages: &'a [Message]) -> impl Iterator<Item = &'a Message> {
        let messages = if self.is_deaf() { &[] } else { messages };
        messages.iter().filter(|message| self.event_name(message).is_some())
    }

    fn event_name(&self, message: &Message) -> Option<Symbol> {
        match message {
            Message::Unknown(_) => self.unknown,
            _ => Some(self.known.iter().find(|known| known.0 == message.name())?.1),
        }
    }

    /// The event for a message, if the program wants it.
    fn event(&self, message: &Message, names: &Names, model: &WorldModel) -> Option<Term> {
        let (name, mut annotations) = (self.event_name(message)?, Vec::new());
        if let Message::Unknown(unknown) = message {
            annotations.push(Term::literal(symbol!("type"), [Term::string(unknown.name.as_str())]));
        }
        let record = message.record();
        record.for_each(&mut |attribute, value| {
            // A server may make up any number of names, and atoms are never freed.
            annotations.push(if record.extra().iter().any(|extra| extra.0 == attribute) {
                Term::literal(
                    symbol!("attribute"),
                    [Term::string(attribute), Term::string(value.to_string())],
                )
            } else {
                Term::literal(&*snake_case(attribute), arguments(value, names, model))
            });
        });
        Some(Term::atom(name).annotated(annotations))
    }

    pub fn raise(
        &self,
        messages: &[Message],
        names: &Names,
        model: &WorldModel,
        inbox: &mut Inbox,
    ) {
        for literal in messages.iter().filter_map(|message| self.event(message, names, model)) {
            inbox.raise(Trigger { kind: EventKind::BeliefAdded, literal });
        }
    }
}

fn arguments(value: Value, names: &Names, model: &WorldModel) -> Vec<Term> {
    match value {
        Value::Integer(integer) => vec![(integer as f64).into()],
        Value::Float(float) => vec![((float * 100.0).round() / 100.0).into()],
        Value::Boolean(truth) => vec![truth.into()],
        Value::Vector(vector) => coordinates(vector).into(),
        Value::Rotation(turn) => vec![turn.pitch.into(), turn.yaw.into(), turn.roll.into()],
        Value::Id(id) => vec![names.of_id(&Id::new(id), model)],
        Value::Text(text) => vec![Term::string(text)],
    }
}

/// `HitLocation` as `hit_location`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && after_lower {
            snake.push('_');
        }
        after_lower = letter.is_ascii_lowercase();
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

fn command(bot: &Actor, call: &Call) -> Result<Command, ActionError> {
    let name = call.text(0)?;
    let mut command = Command::named(name);
    let is_word =
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    // An atom is checked for spelling; a string is a command that only the server knows.
    if matches!(command, Command::Unknown(_)) && (call.term(0)?.as_str().is_none() || !is_word) {
        let near =
            diagnostic::closest(name, Command::NAMES.iter().map(|name| name.to_ascii_lowercase()));
        let hint = near.map_or(String::new(), |near| format!(", such as `{near}`"));
        return Err(call.wrong(0, &format!("a GameBots command{hint}")));
    }
    for attribute in call.list(1)? {
        let (Some(key), values @ [_, ..]) =
            (attribute.name().filter(|_| attribute.is_ground()), attribute.arguments())
        else {
            return Err(
                call.wrong(1, "a list of attributes with values, such as [id(a),to(1,2,3)]")
            );
        };
        let (key, text) = match (key.as_str(), values) {
            ("attribute", [key, value]) => (key.text().into_owned(), value.text().into_owned()),
            (key, _) => {
                let wire = key.replace('_', "");
                let kind = command
                    .record()
                    .kind_of(&wire)
                    .ok_or_else(|| no_such_attribute(&command, key))?;
                let parts: Vec<_> =
                    values.iter().map(|value| text_of(value, kind, &command, bot)).collect();
                (wire, parts.join(","))
            }
        };
        command
            .record_mut()
            .set(&key, &text)
            .map_err(|error| ActionError::wrong_arguments(error.to_string()))?;
    }
    Ok(command)
}

fn no_such_attribute(command: &Command, key: &str) -> ActionError {
    let known: Vec<_> =
        command.record().schema().attributes.iter().map(|each| snake_case(each.name)).collect();
    let name = command.name();
    ActionError::wrong_arguments(format!(
        "`{name}` has no attribute `{key}`, only [{}]",
        known.join(", ")
    ))
}

/// A value as the world writes it: names in programs become the world's ids.
fn text_of(value: &Term, kind: Kind, command: &Command, bot: &Actor) -> String {
    let model = bot.model();
    let translated = match kind {
        Kind::Integer => to_team(value).map(|team| (team as i32).to_string()),
        Kind::Id if value.as_atom().is_some() => {
            let class = || {
                let class = model.atlas().class_named(value.as_name()?)?;
                let in_inventory =
                    model.carried(class).filter(|_| matches!(command, Command::ChangeWeapon(_)));
                Some(
                    in_inventory
                        .map_or(&model.atlas().classes[class].pickup_type, |weapon| &weapon.id)
                        .clone(),
                )
            };
            bot.names.to_id(value, model).or_else(class).map(|id| id.to_string())
        }
        _ => None,
    };
    translated.unwrap_or_else(|| value.text().into_owned())
}
