//! Turns a bot's GameBots commands for its body into the module's orders.

use gamebots::{Command, Id, Rotation, Vec3, commands::Fight};

use crate::{
    catalog,
    level::Level,
    messages::Reporter,
    roster::Roster,
    units::{SCALE, to_angles, to_quake, to_rotation},
    wire::{Attack, Focus, Order, Stance},
};

/// Appends the orders that carry out `command`. Those that Quake has no use for, such as `COMBO`, give none.
pub fn translate(
    command: &Command,
    bot: &mut Reporter,
    roster: &Roster,
    level: &Level,
    order: &mut impl FnMut(Order),
) {
    let client = |id: &Option<Id>| roster.client_with_id(id.as_ref()?);
    let focus = |target: &Option<Id>, location: Option<Vec3>| {
        let place = || target.as_ref().and_then(|id| level.locate(id)).or(location);
        let player = client(target).map(|client| Focus::Player { client });
        player.or_else(|| place().map(|at| Focus::Point { at: to_quake(at) }))
    };
    let face = |focus: Option<Focus>| Order::Face { focus: focus.unwrap_or(Focus::Ahead) };
    let facing = to_rotation(bot.body.figure.view);

    match command {
        Command::Goto(goto) => {
            bot.trip = goto.id;
            order(Order::Goto { to: to_quake(goto.location) });
            order(face(focus(&None, goto.focus_location)));
        }
        Command::Move(run) => {
            order(Order::Move {
                to: to_quake(run.first_location),
                then: run.second_location.map(to_quake),
            });
            order(face(focus(&run.focus_target, run.focus_location)));
        }
        Command::MoveAhead(_) => order(Order::RunAhead),
        Command::Stop(_) => order(Order::Stop),
        Command::Jump(_) => order(Order::Jump),
        Command::Dodge(dodge) => {
            let ahead = Rotation { pitch: 0, ..facing }.direction();
            let direction = ahead * dodge.direction.x + Vec3::Z.cross(ahead) * dodge.direction.y;
            order(Order::Dodge { direction: to_quake(direction) });
        }
        Command::TurnTo(turn) => {
            let rotation =
                turn.rotation.map(|rotation| Focus::Direction { view: to_angles(rotation) });
            order(face(
                focus(&turn.target, None).or(rotation).or_else(|| focus(&None, turn.location)),
            ));
        }
        Command::Rotate(rotate) => {
            let turned = match &rotate.axis {
                Some(axis) if axis.eq_ignore_ascii_case("Vertical") => {
                    Rotation { pitch: facing.pitch.wrapping_add(rotate.amount), ..facing }
                }
                _ => Rotation { yaw: facing.yaw.wrapping_add(rotate.amount), ..facing },
            };
            order(face(Some(Focus::Direction { view: to_angles(turned) })));
        }
        Command::Shoot(shoot) => {
            const STRAIGHT_AHEAD: f32 = 1000.0;
            let ahead = || {
                crate::units::to_unreal(bot.body.figure.origin)
                    + facing.direction() * STRAIGHT_AHEAD
            };
            let at_point = || Attack::Point { at: to_quake(shoot.location.unwrap_or_else(ahead)) };
            order(Order::Attack {
                attack: client(&shoot.target)
                    .map_or_else(at_point, |client| Attack::Player { client }),
            });
        }
        Command::Fight(fight) => {
            if fight.footwork {
                order(Order::Stop);
            }
            order(Order::Attack {
                attack: Attack::Fight { target: client(&fight.target), stance: stance(fight) },
            });
        }
        Command::StopShoot(_) | Command::StopFight(_) => {
            order(Order::Attack { attack: Attack::Hold })
        }
        Command::ChangeWeapon(change) if change.id.eq_ignore_ascii_case("best") => {
            order(Order::Wield { weapon: None })
        }
        Command::ChangeWeapon(change) => {
            if let Some(weapon) =
                catalog::weapons().iter().find(|weapon| weapon.inventory_id == change.id)
            {
                order(Order::Wield { weapon: Some(weapon.number) });
            }
        }
        Command::SetWalk(set) => {
            bot.walking = set.walk;
            order(Order::Walk { on: set.walk });
        }
        Command::SetCrouch(set) => order(Order::Crouch { on: set.crouch }),
        Command::Respawn(_) => order(Order::Suicide),
        _ => {}
    }
}

fn stance(fight: &Fight) -> Stance {
    match fight.range.filter(|range| range.is_finite()) {
        _ if !fight.footwork => Stance::Stand,
        Some(range) => Stance::Circle { range: range / SCALE },
        None => Stance::Stock,
    }
}
