//! Steers one of our seats.
//!
//! The seat is an ordinary stock bot whose AI keeps running, because aim and trigger must be its own. The pilot
//! decides whom that AI may notice and which weapon it holds, and replaces its walking. What comes out is a player's
//! command, with the turn limited.

use crate::FRAME_MS;
use crate::engine::{self, EntityInfo, Input, Mover, UserCommand, action, contents};
use crate::footwork::{self, Footwork};
use crate::legs::{Legs, Stride};
use crate::memory::{Client, FIRING};
use crate::risk::Risk;
use crate::senses::Senses;
use crate::survey::Chart;
use crate::vector::Dice;
use crate::weapon;
use crate::wire::{Angles, Attack, Figure, Focus, Order, Sensation, Stance, Vec3, View};

/// 360 degrees a second, less a margin for the rounding of a command's angles.
const TURN_PER_FRAME: f32 = 17.99;
/// Fire at a point scatters by this many units on each axis, which is more than a player is wide. So naming the place
/// where an enemy stands is never better aim than the stock AI's.
const POINT_SCATTER: f32 = 48.0;
/// Bullets scatter by this share of the distance more, as the stock AI's do.
const BULLET_SCATTER: f32 = 0.1;
/// For this long an enemy that slips from view is still taken to be where it was.
const MEMORY_MS: i32 = 500;
const DODGE_MS: i32 = 350;

pub struct Pilot {
    pub seat: u8,
    pub senses: Senses,
    pub view: View,
    pub legs: Legs,
    footwork: Footwork,
    dice: Dice,
    focus: Focus,
    attack: Attack,
    weapon: Option<u8>,
    /// Actions that stay on: walking and crouching.
    posture: i32,
    jump: bool,
    dodge: (Vec3, i32),
    /// The nearest enemy under attack, as last seen, and when.
    enemy: Option<(Figure, i32)>,
    /// Whether the stock AI has aimed at someone in this frame, and in the one before.
    stock_aims: bool,
    stock_aimed: bool,
    /// Where the pilot last wanted to look.
    gaze: Angles,
}

impl Pilot {
    pub fn new(seat: u8, seed: u32, mover: Mover) -> Self {
        Self {
            seat,
            senses: Senses::default(),
            view: View::default(),
            legs: Legs::new(mover),
            footwork: Footwork::new(),
            dice: Dice::new(seed, seat),
            focus: Focus::Ahead,
            attack: Attack::Hold,
            weapon: None,
            posture: 0,
            jump: false,
            dodge: (Vec3::ZERO, 0),
            enemy: None,
            stock_aims: false,
            stock_aimed: false,
            gaze: Angles::default(),
        }
    }

    pub fn obey(&mut self, order: &Order, chart: &Chart, time: i32) {
        let set =
            |posture: i32, bit: i32, on: bool| if on { posture | bit } else { posture & !bit };
        match *order {
            Order::Goto { to } => self.legs.go(to, None, true, chart, time),
            Order::Move { to, then } => self.legs.go(to, then, false, chart, time),
            Order::RunAhead => self.legs.run_ahead(),
            Order::Stop => self.legs.stop(),
            Order::Jump => self.jump = true,
            Order::Dodge { direction } => self.dodge = (direction.flat().unit(), time + DODGE_MS),
            Order::Walk { on } => self.posture = set(self.posture, action::WALK, on),
            Order::Crouch { on } => self.posture = set(self.posture, action::CROUCH, on),
            Order::Face { focus } => self.focus = focus,
            Order::Attack { attack } => self.attack = attack,
            Order::Wield { weapon } => self.weapon = weapon,
            Order::Trace { from, to } => {
                let trace = engine::ray(from, to);
                let blocked = trace.fraction < 1.0;
                self.legs.reports.push(Sensation::Traced {
                    end: trace.end,
                    normal: trace.normal,
                    blocked,
                });
            }
            Order::Suicide | Order::Leave | Order::Say { .. } => {}
        }
    }

    pub fn begin_thinking(&mut self) {
        self.stock_aimed = std::mem::take(&mut self.stock_aims);
    }

    pub fn note_stock_aim(&mut self) {
        self.stock_aims = true;
    }

    /// Whether the stock AI has the whole fight, with its own strafing, chasing and fleeing.
    pub fn stock_has_legs(&self) -> bool {
        self.stock_aimed
            && !self.legs.busy()
            && matches!(self.attack, Attack::Fight { stance: Stance::Stock, .. })
    }

    /// The ordered weapon, while the seat holds it and has ammunition for it.
    pub fn ordered_weapon(&self) -> Option<u8> {
        let me = &self.view.me;
        self.weapon.filter(|&weapon| {
            me.ammo
                .get(usize::from(weapon))
                .is_some_and(|&ammo| ammo != 0 && me.weapons >> weapon & 1 != 0)
        })
    }

    /// A point in the direction of the pilot's gaze. The stock AI keeps its own idea of the view, and is told to look
    /// there so that the two agree when a fight starts.
    pub fn gaze_point(&self) -> Vec3 {
        self.view.me.figure.origin + self.gaze.forward() * 300.0
    }

    fn attacks(&self, other: &Figure) -> bool {
        let friend = other.team != 0 && other.team == self.view.me.figure.team;
        match self.attack {
            Attack::Player { client } | Attack::Fight { target: Some(client), .. } => {
                client == other.client
            }
            Attack::Fight { target: None, .. } => !friend,
            Attack::Hold | Attack::Point { .. } => false,
        }
    }

    /// Edits what the stock AI is told about another player, so that it fights those whom the bot wants fought.
    pub fn brief_stock(&self, other: &Figure, alive: bool, info: &mut EntityInfo) {
        if !alive || !self.attacks(other) {
            const OUTSIDE_ANY_MAP: Vec3 = Vec3::new(0.0, 0.0, -100_000.0);
            (info.valid, info.origin) = (0, OUTSIDE_ANY_MAP);
        } else if self.view.players.iter().any(|seen| seen.client == other.client) {
            // When poorly armed, the stock AI leaves alone an enemy that is not shooting.
            info.flags |= FIRING;
        }
    }

    /// The seat's command for this frame, in place of the stock AI's.
    pub fn command(
        &mut self,
        stock: UserCommand,
        state: Client,
        chart: &Chart,
        time: i32,
    ) -> UserCommand {
        const ATTACK_BUTTON: i32 = 1;
        const USE_BUTTON: i32 = 4;
        const WALK_BUTTON: i32 = 16;
        let me = self.view.me.figure;
        if !self.view.me.alive {
            self.legs.reset();
            (self.focus, self.attack, self.weapon, self.enemy) =
                (Focus::Ahead, Attack::Hold, None, None);
            // A fresh press of the trigger respawns.
            return UserCommand {
                buttons: (time / FRAME_MS) & ATTACK_BUTTON,
                forward: 0,
                right: 0,
                up: 0,
                ..stock
            };
        }

        let stock_input = engine::input(self.seat);
        self.track_enemy(time);
        let mut stride = self.stride(stock_input, state, chart, time);
        stride.actions |=
            self.posture | if std::mem::take(&mut self.jump) { action::JUMP } else { 0 };
        let (gaze, fires) = self.aim(stock_input, &stride, state.eye());
        self.gaze = gaze;
        let view = me.view.towards(gaze, TURN_PER_FRAME);

        let short = |degrees: f32, offset: i32| {
            ((degrees * 65536.0 / 360.0).round() as i32 - offset) & 0xFFFF
        };
        let offsets = state.angle_offsets();
        let button = |pressed: bool, button: i32| if pressed { button } else { 0 };
        let [forward, right, up] = controls(&stride, view, me.origin);
        UserCommand {
            time: stock.time,
            angles: [
                short(view.pitch, offsets[0]),
                short(view.yaw, offsets[1]),
                short(0.0, offsets[2]),
            ],
            buttons: button(fires, ATTACK_BUTTON)
                | button(stock_input.actions & action::USE != 0, USE_BUTTON)
                | button(stride.actions & action::WALK != 0, WALK_BUTTON),
            weapon: self.ordered_weapon().unwrap_or_else(|| self.unordered_weapon(stock.weapon)),
            forward,
            right,
            up,
        }
    }

    /// The stock AI chooses only in a fight; until then the weapon in hand stays, as long as it can fire.
    fn unordered_weapon(&self, stock_choice: u8) -> u8 {
        let me = &self.view.me;
        let loaded =
            |weapon: &u8| me.weapons >> weapon & 1 != 0 && me.ammo[usize::from(*weapon)] != 0;
        let first = if self.stock_aims { stock_choice } else { me.figure.weapon };
        [first & 15]
            .into_iter()
            .chain((weapon::GAUNTLET..16).rev())
            .find(loaded)
            .unwrap_or(weapon::GAUNTLET)
    }

    fn track_enemy(&mut self, time: i32) {
        let away = |figure: &&Figure| figure.origin.distance(self.view.me.figure.origin);
        let nearest = self
            .view
            .players
            .iter()
            .filter(|seen| self.attacks(seen))
            .min_by(|a, b| away(a).total_cmp(&away(b)));
        self.enemy = nearest
            .map(|&seen| (seen, time))
            .or(self.enemy.filter(|(_, seen_at)| time - seen_at < MEMORY_MS));
    }

    fn stride(&mut self, stock_input: Input, state: Client, chart: &Chart, time: i32) -> Stride {
        let me = self.view.me.figure;
        if self.stock_has_legs() {
            return Stride::of(stock_input);
        }
        if time < self.dodge.1 && footwork::has_room(&me, self.dodge.0) {
            return Stride::run(self.dodge.0);
        }
        let errand = self.legs.stride(&me, state, chart, time, &mut self.dice);
        let Attack::Fight { stance, .. } = self.attack else { return errand.unwrap_or_default() };
        let in_sight = self.enemy.filter(|&(_, seen_at)| seen_at == time).map(|(enemy, _)| enemy);
        let risk = Risk::new(&self.view, in_sight, state.reload_ms());
        match (stance, errand, self.enemy) {
            (Stance::Circle { range }, None, Some((enemy, _))) => {
                self.footwork.circle(&me, &enemy, range, &risk, time, &mut self.dice)
            }
            _ if state.on_ground() => footwork::evade(&me, &risk, errand.unwrap_or_default()),
            _ => errand.unwrap_or_default(),
        }
    }

    /// Where to look, and whether to pull the trigger.
    fn aim(&mut self, stock_input: Input, stride: &Stride, eye: Vec3) -> (Angles, bool) {
        let me = self.view.me.figure;
        if let Some(view) = stride.view.filter(|_| stride.needs_view) {
            return (view.level(), false);
        }
        match self.attack {
            Attack::Point { at } => {
                let bullets = matches!(me.weapon, weapon::MACHINEGUN | weapon::CHAINGUN);
                let scatter = Vec3::new(self.dice.spread(), self.dice.spread(), self.dice.spread())
                    * (POINT_SCATTER
                        + if bullets { BULLET_SCATTER * at.distance(eye) } else { 0.0 });
                let gaze = (at + scatter - eye).angles();
                return (gaze, me.view.gap(gaze) < TURN_PER_FRAME);
            }
            Attack::Player { .. } | Attack::Fight { .. } if self.stock_aims => {
                let gaze = Angles { pitch: stock_input.view.x, yaw: stock_input.view.y };
                // The stock AI pulls the trigger for its own view, which ours may still be catching up with.
                let caught_up = me.view.gap(gaze) <= TURN_PER_FRAME + 1.0;
                return (gaze, caught_up && stock_input.actions & action::ATTACK != 0);
            }
            _ => {}
        }
        let gaze = match self.focus {
            Focus::Ahead => stride.view.unwrap_or(me.view.level()),
            Focus::Point { at } => (at - eye).angles(),
            Focus::Direction { view } => view,
            Focus::Player { client } => {
                let seen = self.view.players.iter().find(|seen| seen.client == client);
                seen.map_or(stride.view.unwrap_or(me.view), |seen| (seen.origin - eye).angles())
            }
        };
        (Angles { pitch: gaze.pitch.clamp(-85.0, 85.0), ..gaze }, false)
    }
}

/// A stride as the forward, right and up controls of a player who looks along `view`.
fn controls(stride: &Stride, view: Angles, origin: Vec3) -> [i8; 3] {
    let ahead = view.level().forward();
    let mut axes = [stride.direction.dot(ahead), stride.direction.dot(ahead.right()), 0.0];
    if stride.direction.z != 0.0 && engine::contents_at(origin) & contents::LIQUID != 0 {
        // A swimmer goes where it looks, so the pitch must be made up for.
        let forward = view.forward();
        axes[0] /= forward.flat().length().max(0.1);
        axes[2] = stride.direction.z - axes[0] * forward.z;
    }
    let walks = stride.actions & action::WALK != 0;
    let largest = axes.iter().fold(1e-6, |largest: f32, axis| largest.max(axis.abs()));
    let scale = stride.pace.min(if walks { 0.5 } else { 1.0 }) * 127.0 / largest;
    let [mut forward, right, mut up] = axes.map(|axis| (axis * scale) as i8);
    if stride.actions & action::FORWARD != 0 {
        forward = 127;
    }
    if stride.actions & (action::JUMP | action::UP) != 0 {
        up = 127;
    } else if stride.actions & action::CROUCH != 0 {
        up = -127;
    }
    [forward, right, up]
}
