//! Where a player looks, and how fast it turns.

use gamebots::{Id, Rotation, Vec3};
use glam::Vec2;
use world::{SeatId, TICKS_PER_SECOND};

use crate::{Arena, Ticks};

/// The weapon can fire this far to either side of where the body faces: about 11°.
const FIRING_ARC: i32 = Rotation::TURN / 32;
const STEEPEST_PITCH: i32 = Rotation::TURN / 4;

/// What a player faces or aims at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Focus {
    /// The way that it runs.
    Travel,
    Angles(Rotation),
    Spot(Vec3),
    /// Followed while there is a clear line, and otherwise expected where it was last seen.
    Player {
        seat: SeatId,
        last_seen: Vec3,
    },
    Projectile {
        number: u32,
        last_seen: Vec3,
    },
}

impl Focus {
    pub fn location(self) -> Option<Vec3> {
        match self {
            Focus::Travel | Focus::Angles(_) => None,
            Focus::Spot(spot)
            | Focus::Player { last_seen: spot, .. }
            | Focus::Projectile { last_seen: spot, .. } => Some(spot),
        }
    }

    fn player(self) -> Option<SeatId> {
        match self {
            Focus::Player { seat, .. } => Some(seat),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct View {
    /// Both angles are within half a turn of zero.
    angles: Rotation,
    heading: Vec2,
    direction: Vec3,
    pub focus: Focus,
    /// The target of the last `SHOOT`. While firing it comes before the focus.
    aim: Option<Focus>,
    /// The player whom it follows with a clear line, and for how long it has.
    pub tracking: Option<(SeatId, Ticks)>,
    /// Whether it has turned far enough to fire.
    pub on_target: bool,
}

/// The same angle, within half a turn of zero.
fn signed(angle: i32) -> i32 {
    (angle as i16).into()
}

impl View {
    pub fn new(yaw: i32) -> View {
        let mut view = View {
            angles: Rotation::default(),
            heading: Vec2::X,
            direction: Vec3::X,
            focus: Focus::Travel,
            aim: None,
            tracking: None,
            on_target: false,
        };
        view.snap_to(yaw);
        view
    }

    /// The angles as GameBots reports them.
    pub fn rotation(&self) -> Rotation {
        let reduced = |angle: i32| angle.rem_euclid(Rotation::TURN);
        Rotation { pitch: reduced(self.angles.pitch), yaw: reduced(self.angles.yaw), roll: 0 }
    }

    /// The level unit vector that the body faces.
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    /// The unit vector that the eyes face.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// What a shot is meant for.
    pub fn target(&self) -> Focus {
        self.aim.unwrap_or(self.focus)
    }

    pub fn snap_to(&mut self, yaw: i32) {
        self.set_angles(0, yaw);
    }

    pub fn turn_to(&mut self, focus: Focus) {
        self.focus = focus;
        self.aim = None;
    }

    pub fn aim_at(&mut self, target: Focus) {
        self.focus = target;
        self.aim = Some(target);
    }

    pub fn rotate(&mut self, amount: i32, vertical: bool) {
        let mut goal = self.angles;
        let angle = if vertical { &mut goal.pitch } else { &mut goal.yaw };
        *angle = angle.wrapping_add(amount);
        self.turn_to(Focus::Angles(goal));
    }

    /// Stops following a player whose body is gone.
    pub fn forget(&mut self, seat: SeatId) {
        for focus in self.aim.iter_mut().chain([&mut self.focus]) {
            if let Focus::Player { seat: followed, last_seen } = *focus
                && followed == seat
            {
                *focus = Focus::Spot(last_seen);
            }
        }
    }

    fn set_angles(&mut self, pitch: i32, yaw: i32) {
        let angles = Rotation {
            pitch: signed(pitch).clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
            yaw: signed(yaw),
            roll: 0,
        };
        if angles == self.angles {
            return;
        }
        self.angles = angles;
        let (y, x) = libm::sincosf(angles.yaw_radians());
        let (up, level) =
            if angles.pitch == 0 { (0.0, 1.0) } else { libm::sincosf(angles.pitch_radians()) };
        self.heading = Vec2::new(x, y);
        self.direction = (self.heading * level).extend(up);
    }

    /// Turns for one tick, at these rates a second.
    fn turn_toward(&mut self, goal: Rotation, pitch_rate: i32, yaw_rate: i32) {
        let approach = |from: i32, to: i32, rate: i32| {
            let most = rate / TICKS_PER_SECOND as i32;
            from + signed(to.wrapping_sub(from)).clamp(-most, most)
        };
        let pitch = approach(self.angles.pitch, goal.pitch, pitch_rate);
        self.set_angles(pitch, approach(self.angles.yaw, goal.yaw, yaw_rate));
        self.on_target = signed(goal.yaw.wrapping_sub(self.angles.yaw)).abs() <= FIRING_ARC;
    }
}

impl Arena {
    pub(crate) fn turn(&mut self, seat: SeatId) {
        let life = &self.players[seat].life;
        let firing = life.gun.is_engaged();
        let aiming = firing && life.view.aim.is_some();
        let (focus, in_line) =
            self.follow(seat, if aiming { life.view.target() } else { life.view.focus });

        let player = &mut self.players[seat];
        let (body, view) = (&player.life.body, &mut player.life.view);
        if aiming {
            view.aim = Some(focus);
        } else {
            view.focus = focus;
        }
        let tracked_for = |other| {
            view.tracking.filter(|&(earlier, _)| earlier == other).map_or(0, |(_, ticks)| ticks + 1)
        };
        view.tracking = focus.player().filter(|_| in_line).map(|other| (other, tracked_for(other)));

        let toward = |offset: Vec3| {
            (offset.truncate().length_squared() >= 1.0).then(|| Rotation::facing(offset))
        };
        let goal = match focus {
            Focus::Angles(angles) => Some(angles),
            Focus::Travel => {
                body.destination().and_then(|spot| toward((spot - body.location).with_z(0.0)))
            }
            _ => focus.location().and_then(|spot| toward(spot - body.location)),
        };
        // GameBots' slow pitch rate is for looking around; the game raises a weapon much faster.
        let rate = player.settings.rotation_rate;
        let pitch_rate = if firing || focus == Focus::Travel { rate.yaw } else { rate.pitch };
        view.turn_toward(goal.unwrap_or(view.angles), pitch_rate, rate.yaw);
    }

    /// Brings a focus up to date, and says whether there is a clear line to a thing that moves.
    fn follow(&mut self, seat: SeatId, focus: Focus) -> (Focus, bool) {
        let fresh = match focus {
            Focus::Player { seat: other, .. } => self.player_in_line(seat, other),
            Focus::Projectile { number, .. } => {
                self.projectile_in_line(seat, |shot| shot.number == number)
            }
            _ => None,
        };
        (fresh.unwrap_or(focus), fresh.is_some())
    }

    /// The thing with this id: one that moves needs a clear line, and the map is known to all.
    pub(crate) fn find(&mut self, seat: SeatId, id: &Id) -> Option<Focus> {
        match self.seat_of(id) {
            Some(other) => self.player_in_line(seat, other),
            None => self.projectile_in_line(seat, |shot| shot.id == *id).or_else(|| {
                self.pickups.loose_location(id).or_else(|| self.landmark(id)).map(Focus::Spot)
            }),
        }
    }

    fn player_in_line(&mut self, seat: SeatId, other: SeatId) -> Option<Focus> {
        let last_seen = self.players[other].location();
        self.exposed_part(seat, other).map(|_| Focus::Player { seat: other, last_seen })
    }

    fn projectile_in_line(
        &self,
        seat: SeatId,
        is_meant: impl Fn(&crate::projectiles::Shot) -> bool,
    ) -> Option<Focus> {
        let shot = self.projectiles.iter().find(|shot| is_meant(shot))?;
        let clear =
            self.level.is_clear(&self.movers, self.players[seat].life.body.eye(), shot.location);
        clear.then_some(Focus::Projectile { number: shot.number, last_seen: shot.location })
    }
}
