//! The commands of bots.

use gamebots::{
    Command, Id, Rotation, Vec3,
    commands::{Dodge, Move, Shoot, TurnTo},
};
use world::SeatId;

use crate::{
    Arena,
    catalogue::Trigger,
    combo::Combo,
    hearing::Noise,
    player::Presence,
    rays::{add_ray, remove_ray},
    settings::Authority,
    view::Focus,
};

/// No map is this large, and sums of squares of such numbers keep their precision.
const FARTHEST: f32 = 1.0e6;

/// A client's location, made safe to compute with.
pub(crate) fn bounded(location: Vec3) -> Vec3 {
    if location.is_finite() { location.clamp_length_max(FARTHEST) } else { Vec3::ZERO }
}

impl Arena {
    /// As in GameBots, a command that makes no sense now, or that is a cheat, is dropped in silence.
    pub(crate) fn obey(&mut self, seat: SeatId, command: &Command) {
        let player = &mut self.players[seat];
        match (player.presence, command) {
            (Presence::Reserved, Command::Init(init)) => self.enter(seat, init),
            (Presence::Free | Presence::Reserved, _) => {}
            (_, Command::Disconnect(_)) => {
                player.has_fled = player.is_alive();
                self.leave(seat);
            }
            (_, Command::Configure(wish)) => player.configure(wish, Authority::Bot),
            (_, Command::SetName(wish)) => player.rename(&wish.name, Authority::Bot),
            (_, Command::ChangeTeam(wish)) => self.change_team(seat, wish.team, Authority::Bot),
            (_, Command::Chat(chat)) => self.chat(Some(seat), chat),
            (_, Command::AddRay(ray)) => add_ray(&mut player.rays, ray),
            (_, Command::RemoveRay(ray)) => remove_ray(&mut player.rays, &ray.id),
            (_, Command::Respawn(_)) => {
                self.give_up(seat, Authority::Bot);
                self.players[seat].wants_to_spawn = true;
            }
            (Presence::Dead, _) => {}
            (Presence::Alive, _) => self.obey_with_body(seat, command),
        }
    }

    fn obey_with_body(&mut self, seat: SeatId, command: &Command) {
        let player = &mut self.players[seat];
        let life = &mut player.life;
        match command {
            Command::Move(order) => self.start_move(seat, order),
            Command::MoveAhead(_) => life.body.run_ahead(),
            Command::Stop(_) => life.body.stop(),
            Command::Jump(jump) => {
                if life.body.jump(jump.double_jump == Some(true), jump.delay, jump.force) {
                    self.make_noise(seat, Noise::Leap);
                }
            }
            Command::Dodge(dodge) => self.dodge(seat, dodge),
            Command::SetWalk(order) => life.body.set_walking(order.walk),
            Command::SetCrouch(order) => life.body.set_crouching(order.crouch),
            Command::TurnTo(order) => self.turn_to(seat, order),
            Command::Rotate(order) => {
                let vertical =
                    order.axis.as_ref().is_some_and(|axis| axis.eq_ignore_ascii_case("Vertical"));
                life.view.rotate(order.amount, vertical);
            }
            Command::Shoot(order) => self.start_shooting(seat, order),
            Command::StopShoot(_) => life.gun.release(),
            Command::ChangeWeapon(order) => {
                let best = || order.id.eq_ignore_ascii_case("best").then(|| life.inventory.best());
                if let Some(weapon) = self.names.weapon(&order.id).or_else(best) {
                    self.change_weapon(seat, weapon);
                }
            }
            Command::Throw(_) => self.throw_weapon(seat),
            Command::Pick(order) => self.pick(seat, &order.id),
            Command::Combo(order) => {
                Combo::named(&order.class).into_iter().for_each(|combo| player.start_combo(combo))
            }
            Command::GetPath(question) => self.answer_path(seat, question),
            Command::CheckReach(question) => self.answer_reach(seat, question),
            Command::Trace(question) => {
                let answer = self.answer_trace(Some(seat), question);
                self.players[seat].tell(answer);
            }
            Command::FastTrace(question) => {
                let answer = self.answer_fast_trace(Some(seat), question);
                self.players[seat].tell(answer);
            }
            _ => {}
        }
    }

    fn start_move(&mut self, seat: SeatId, order: &Move) {
        let focus = self.focus_on(seat, order.focus_target.as_ref(), order.focus_location);
        let life = &mut self.players[seat].life;
        life.body.move_to(bounded(order.first_location), order.second_location.map(bounded));
        life.view.focus = focus.unwrap_or(Focus::Travel);
    }

    fn dodge(&mut self, seat: SeatId, dodge: &Dodge) {
        let life = &mut self.players[seat].life;
        let Some(relative) = dodge.direction.truncate().try_normalize() else { return };
        let direction = life.view.heading().rotate(relative);
        if life.body.dodge(
            &self.level,
            &self.movers,
            direction,
            dodge.double == Some(true),
            dodge.wall == Some(true),
        ) {
            life.view.focus =
                dodge.focus_point.map_or(life.view.focus, |spot| Focus::Spot(bounded(spot)));
            self.make_noise(seat, Noise::Leap);
        }
    }

    fn turn_to(&mut self, seat: SeatId, order: &TurnTo) {
        let rotation = order
            .rotation
            .filter(|&rotation| rotation != Rotation::default() || order.location.is_none());
        let focus = match &order.target {
            Some(target) => self.focus_on(seat, Some(target), None),
            None => rotation
                .map(Focus::Angles)
                .or(order.location.map(|spot| Focus::Spot(bounded(spot)))),
        };
        if let Some(focus) = focus {
            self.players[seat].life.view.turn_to(focus);
        }
    }

    fn start_shooting(&mut self, seat: SeatId, order: &Shoot) {
        let aim = self.focus_on(seat, order.target.as_ref(), order.location);
        let life = &mut self.players[seat].life;
        if let Some(aim) = aim {
            life.view.aim_at(aim);
        }
        let trigger = if order.alt == Some(true) { Trigger::Alternate } else { Trigger::Primary };
        life.gun.pull(trigger);
    }

    /// The thing with this id if the player can follow it with its eyes, else the location.
    fn focus_on(
        &mut self,
        seat: SeatId,
        target: Option<&Id>,
        location: Option<Vec3>,
    ) -> Option<Focus> {
        target
            .and_then(|id| self.find(seat, id))
            .or(location.map(|spot| Focus::Spot(bounded(spot))))
    }
}
