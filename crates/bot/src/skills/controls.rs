//! The standing orders that the world holds for a body, so that skills send only changes.

use gamebots::{Command, Id, Vec3, commands};

/// What a body keeps its eyes on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Focus {
    /// The way it runs.
    #[default]
    Ahead,
    Location(Vec3),
    Player(Id),
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Order {
    /// Standing, or moving on a command that no skill gave.
    #[default]
    None,
    Move(Vec3, Option<Vec3>),
    Goto(i32),
}

/// Turns what skills want into commands.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub commands: Vec<Command>,
    /// What later orders will face.
    pub focus: Focus,
    order: Order,
    sent_focus: Focus,
}

impl Controls {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    /// Runs straight to `first`, then on to `second`.
    pub fn run(&mut self, first: Vec3, second: Option<Vec3>) {
        if self.replace(Order::Move(first, second)) {
            let focus_target =
                if let Focus::Player(id) = &self.focus { Some(id.clone()) } else { None };
            self.send(commands::Move {
                first_location: first,
                second_location: second,
                focus_target,
                focus_location: self.focus_location(),
                ..Default::default()
            });
        }
    }

    /// Lets the world find the way. The same `id` means the same goal.
    pub fn goto(&mut self, id: i32, location: Vec3, target: Option<&Id>) {
        if self.replace(Order::Goto(id)) {
            let (target, focus_location) = (target.cloned(), self.focus_location());
            self.send(commands::Goto {
                id,
                location,
                target,
                focus_location,
                ..Default::default()
            });
        }
    }

    /// Ends the skills' last order to move, and looks at the focus.
    pub fn stand(&mut self) {
        if std::mem::take(&mut self.order) != Order::None {
            self.send(commands::Stop::default());
        }
        if self.focus != self.sent_focus {
            self.sent_focus = self.focus.clone();
            if let Some(location) = self.focus_location() {
                self.send(commands::TurnTo { location: Some(location), ..Default::default() });
            }
        }
    }

    /// The world no longer holds the last order to move.
    pub fn forget_order(&mut self) {
        self.order = Order::None;
    }

    fn replace(&mut self, order: Order) -> bool {
        let is_new = order != self.order || self.focus != self.sent_focus;
        if is_new {
            (self.order, self.sent_focus) = (order, self.focus.clone());
        }
        is_new
    }

    fn focus_location(&self) -> Option<Vec3> {
        if let Focus::Location(location) = self.focus { Some(location) } else { None }
    }
}
