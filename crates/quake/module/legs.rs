//! Carries out a seat's orders to move, through the engine's bot library.

use crate::FRAME_MS;
use crate::engine::{self, Goal, Input, MoveStart, Mover, action, contents, travel};
use crate::memory::Client;
use crate::survey::Chart;
use crate::switches::{self, Switch};
use crate::vector::Dice;
use crate::wire::{Angles, Figure, Sensation, Vec3};

/// Within this distance on the level and this height, a player touches an item.
const ARRIVAL_RADIUS: f32 = 24.0;
const ARRIVAL_HEIGHT: f32 = 35.0;
/// A trip fails after this long within `STALL_RADIUS`, or `PATIENCE_MS` without getting nearer.
const STALL_MS: i32 = 1800;
const STALL_RADIUS: f32 = 80.0;
const PATIENCE_MS: i32 = 7000;
const SIDESTEP_MS: i32 = 300;
const PAUSE_MS: i32 = 500;
const PRESS_MS: i32 = 400;
const LIFT_WAIT_MS: i32 = 6000;

/// How the legs want to move in one frame.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    pub direction: Vec3,
    /// From 0 to 1.
    pub pace: f32,
    pub actions: i32,
    /// Where the way leads.
    pub view: Option<Angles>,
    /// Set in a jump, a swim or a ride, which a step aside would spoil.
    pub delicate: bool,
    /// Set when the move works only with that view, so that aiming has to wait.
    pub needs_view: bool,
}

impl Stride {
    pub fn run(direction: Vec3) -> Self {
        Self { direction, pace: 1.0, ..Self::default() }
    }

    pub fn of(input: Input) -> Self {
        let actions = input.actions
            & (action::JUMP | action::UP | action::CROUCH | action::FORWARD | action::WALK);
        Self { direction: input.direction, pace: input.speed / 400.0, actions, ..Self::default() }
    }
}

struct Trip {
    to: Vec3,
    /// Absent when the router does not know the place.
    goal: Option<Goal>,
    then: Option<Vec3>,
    reported: bool,
    least_time_left: i32,
    nearer_at: i32,
    /// The switch that must be worked first, and since when the player has been pressing it.
    detour: Option<(Switch, Option<i32>)>,
    /// The centres of the switches that the trip has made for.
    tried: Vec<Vec3>,
}

impl Trip {
    fn set_detour(&mut self, switch: Option<Switch>, time: i32) {
        self.detour = switch.map(|switch| (switch, None));
        self.tried.extend(switch.map(|switch| switch.centre));
        (self.least_time_left, self.nearer_at) = (i32::MAX, time);
    }
}

enum Errand {
    Trip(Box<Trip>),
    RunAhead,
}

pub struct Legs {
    pub mover: Mover,
    errand: Option<Errand>,
    /// Where the player last was when it had got anywhere, and when.
    anchor: (Vec3, i32),
    sidestep: (Vec3, i32),
    waiting_for_lift: bool,
    failed_at: Option<i32>,
    pub reports: Vec<Sensation>,
}

impl Legs {
    pub fn new(mover: Mover) -> Self {
        let never = (Vec3::ZERO, 0);
        Self {
            mover,
            errand: None,
            anchor: never,
            sidestep: never,
            waiting_for_lift: false,
            failed_at: None,
            reports: Vec::new(),
        }
    }

    pub fn busy(&self) -> bool {
        self.errand.is_some()
    }

    fn travelling(&self) -> bool {
        self.busy() && !self.waiting_for_lift
    }

    /// Whether time without progress counts as stuck. The pause between a failed trip and the next does too, or
    /// giving up early would hide it.
    pub fn should_progress(&self, time: i32) -> bool {
        self.travelling() || self.failed_at.is_some_and(|failed_at| time - failed_at <= PAUSE_MS)
    }

    pub fn go(&mut self, to: Vec3, then: Option<Vec3>, reported: bool, chart: &Chart, time: i32) {
        if let Some(Errand::Trip(trip)) = &mut self.errand
            && trip.to.distance(to) < 1.0
        {
            (trip.then, trip.reported) = (then, reported);
            return;
        }
        let landmark =
            chart.landmarks.iter().find(|landmark| landmark.origin.distance(to) < 12.0).copied();
        // The router knows only where a body's centre can be, and what lies on the floor is lower.
        let area = || engine::area_at(to).or_else(|| engine::area_at(to.raised(24.0)));
        let goal = landmark.or_else(|| Some(Goal::new(to, area()?)));
        self.errand = Some(Errand::Trip(Box::new(Trip {
            to,
            goal,
            then,
            reported,
            least_time_left: i32::MAX,
            nearer_at: time,
            detour: None,
            tried: Vec::new(),
        })));
    }

    pub fn run_ahead(&mut self) {
        self.errand = Some(Errand::RunAhead);
    }

    pub fn stop(&mut self) {
        self.errand = None;
    }

    pub fn reset(&mut self) {
        self.stop();
        self.mover.reset();
    }

    /// The move for this frame, unless there is no errand.
    pub fn stride(
        &mut self,
        me: &Figure,
        state: Client,
        chart: &Chart,
        time: i32,
        dice: &mut Dice,
    ) -> Option<Stride> {
        if !self.travelling() || me.origin.distance(self.anchor.0) > STALL_RADIUS {
            self.anchor = (me.origin, time);
        }
        self.waiting_for_lift = false;
        let mut trip = match self.errand.take()? {
            Errand::Trip(trip) => trip,
            Errand::RunAhead => {
                self.run_ahead();
                return Some(Stride::run(me.view.level().forward()));
            }
        };

        if has_reached(me, trip.to) {
            self.reports.extend(trip.reported.then_some(Sensation::Arrived));
            self.go(trip.then?, None, false, chart, time);
            return self.stride(me, state, chart, time, dice);
        }

        self.mover.begin_frame(&move_start(me, state));
        let stride = self
            .press_switch(&mut trip, me, state.ground(), time)
            .or_else(|| self.advance(&mut trip, me, chart, time, dice));
        let lost = time - self.anchor.1 > STALL_MS || time - trip.nearer_at > PATIENCE_MS;
        if stride.is_none() || lost {
            self.reports.extend(trip.reported.then_some(Sensation::NoWay));
            self.mover.forgive();
            (self.anchor.1, self.failed_at) = (time, Some(time));
        } else {
            self.errand = Some(Errand::Trip(trip));
        }
        stride
    }

    /// The step into the trip's switch, once the player is at it. On a lift that it works, the player waits there.
    fn press_switch(
        &mut self,
        trip: &mut Trip,
        me: &Figure,
        ground: i32,
        time: i32,
    ) -> Option<Stride> {
        let (switch, since) = trip.detour.as_mut()?;
        let offset = (switch.centre - me.origin).flat();
        let is_at_hand = switch.is_at_hand(me.origin);
        if since.is_none() && !is_at_hand && !has_reached(me, switch.stand.origin) {
            return None;
        }
        self.waiting_for_lift = is_at_hand && ground == i32::from(switch.door);
        let (patience, pace) = if self.waiting_for_lift {
            (LIFT_WAIT_MS, (offset.length() / 100.0).min(1.0))
        } else {
            (PRESS_MS, 1.0)
        };
        if time - *since.get_or_insert(time) >= patience {
            trip.set_detour(None, time);
            return None;
        }
        Some(Stride { pace, delicate: true, ..Stride::run(offset.unit()) })
    }

    /// Absent when there is no way.
    fn advance(
        &mut self,
        trip: &mut Trip,
        me: &Figure,
        chart: &Chart,
        time: i32,
        dice: &mut Dice,
    ) -> Option<Stride> {
        const WALKING: i32 = 2;
        const LEAVING_WATER: i32 = 9;
        const TRAVEL_TYPE: i32 = 0xFF_FFFF;
        const NEEDS_VIEW: i32 = 1 | 2 | 8;
        const WAITING_OR_RIDING: i32 = 4 | 64 | 128;

        if time < self.sidestep.1 {
            return Some(self.step(self.sidestep.0, me, time));
        }
        let Some(goal) = trip.detour.map(|(switch, _)| switch.stand).or(trip.goal) else {
            return (!trip.reported)
                .then(|| self.step((trip.to - me.origin).flat().unit(), me, time));
        };
        let offset = goal.origin - me.origin;

        let burning = engine::contents_at(me.origin.raised(-23.0)) & contents::LAVA_OR_SLIME != 0;
        let travel =
            if burning { travel::USUAL | travel::THROUGH_LAVA_AND_SLIME } else { travel::USUAL };
        let result = self.mover.move_to(&goal, travel);
        let mut stride = Stride::of(engine::input(me.client));
        stride.delicate = result.travel_type & TRAVEL_TYPE != WALKING;
        self.waiting_for_lift = result.flags & WAITING_OR_RIDING != 0;

        if (time / FRAME_MS) % 10 == 0 {
            let here = engine::area_at(me.origin).map(|area| Goal::new(me.origin, area));
            let time_left = here.and_then(|here| engine::travel_time(&here, &goal, travel));
            if time_left.is_some_and(|left| left < trip.least_time_left) || self.waiting_for_lift {
                trip.least_time_left = trip.least_time_left.min(time_left.unwrap_or(i32::MAX));
                trip.nearer_at = time;
            }
        }

        if result.travel_type & TRAVEL_TYPE == LEAVING_WATER {
            // The library swims up only at the last moment, but the leap works only from the surface.
            stride = Stride {
                delicate: true,
                needs_view: true,
                actions: action::UP,
                ..Stride::run(result.direction.flat().unit())
            };
        }

        // What holds the trip up may be a shut door, or a lift that has not been called.
        let lingers = time - self.anchor.1 > STALL_MS / 3 && !self.waiting_for_lift;
        let helps = |switch: &Switch| {
            let opens_way = result.blocked != 0 && i32::from(switch.door) == result.blocker;
            (opens_way || lingers && switch.is_at_hand(me.origin))
                && !trip.tried.contains(&switch.centre)
        };
        if let Some(switch) =
            switches::nearest(chart.switches.iter().copied().filter(helps), me.origin)
        {
            trip.set_detour(Some(switch), time);
            self.mover.reset();
        }

        let stalled = time - self.anchor.1 > STALL_MS / 2
            && me.velocity.length() < 40.0
            && !self.waiting_for_lift;
        if result.failure != 0 || stalled {
            // The router has lost the thread, perhaps on a ledge that it does not know. Any step may find it again.
            self.mover.forgive();
            let direction = Vec3::new(dice.spread(), dice.spread(), 0.0).unit();
            self.sidestep = (direction, time + SIDESTEP_MS);
            return Some(self.step(direction, me, time));
        }
        if result.blocked != 0 && !self.waiting_for_lift && me.velocity.flat().length() < 100.0 {
            let side =
                (result.direction + offset.unit() * 0.1).right().unit() * dice.spread().signum();
            self.sidestep = (side, time + SIDESTEP_MS / 2);
        }

        // The library brakes long before a goal, where a player would run over it.
        if !stride.delicate
            && offset.z.abs() < 32.0
            && stride.direction.dot(offset.flat().unit()) > 0.99
        {
            stride.pace = stride.pace.max(((offset.flat().length() + 40.0) / 100.0).min(1.0));
        }
        // Steps aside in a fight must not hold the trip up for good.
        stride.delicate |= time - self.anchor.1 > STALL_MS / 2;
        stride.view = if result.flags & NEEDS_VIEW != 0 {
            // The library names a downward pitch as almost a full turn up.
            Some(Angles { pitch: result.view.x, yaw: result.view.y }.forward().angles())
        } else {
            let ahead = self
                .mover
                .look_ahead(&goal, travel)
                .map_or(stride.direction, |point| point - me.origin);
            (ahead.flat().length() > 0.1).then(|| Vec3 { z: ahead.z * 0.5, ..ahead }.angles())
        };
        Some(stride)
    }

    /// A safe step. Where the router is lost or nothing else has helped, a leap.
    fn step(&self, direction: Vec3, me: &Figure, time: i32) -> Stride {
        let has_just_failed = self.failed_at.is_some_and(|failed_at| time - failed_at < STALL_MS);
        let stride = if self.mover.step(direction) {
            Stride::of(engine::input(me.client))
        } else if has_just_failed || engine::area_at(me.origin).is_none() {
            // A jump needs a fresh press.
            let actions =
                if has_just_failed && (time / FRAME_MS) % 2 == 0 { action::JUMP } else { 0 };
            Stride { actions, ..Stride::run(direction) }
        } else {
            Stride::default()
        };
        Stride { view: Some(direction.angles()), ..stride }
    }
}

fn has_reached(me: &Figure, place: Vec3) -> bool {
    let offset = place - me.origin;
    offset.flat().length() < ARRIVAL_RADIUS && offset.z.abs() < ARRIVAL_HEIGHT
}

fn move_start(me: &Figure, state: Client) -> MoveStart {
    let flag = |set: bool, bit: i32| if set { bit } else { 0 };
    MoveStart {
        origin: me.origin,
        velocity: me.velocity,
        view_offset: state.eye() - me.origin,
        entity: me.client.into(),
        client: me.client.into(),
        think_time: FRAME_MS as f32 / 1000.0,
        presence: if me.crouched { 4 } else { 2 },
        view: Vec3::new(me.view.pitch, me.view.yaw, 0.0),
        flags: flag(state.on_ground(), 2)
            | flag(state.leaving_water(), 16)
            | flag(state.knocked_back(), 32),
    }
}
