//! The engine's system calls, as safe functions. Numbers and layouts are those of ioquake3's `g_public.h` and botlib.

use std::ffi::{CStr, CString};
use std::ptr::{from_mut, from_ref};
use std::sync::OnceLock;

use crate::wire::Vec3;

pub type Syscall = unsafe extern "C" fn(isize, ...) -> isize;

pub static SYSCALL: OnceLock<Syscall> = OnceLock::new();

/// The numbers of the system calls.
pub mod call {
    pub const PRINT: i32 = 0;
    pub const CVAR_REGISTER: i32 = 3;
    pub const CVAR_SET: i32 = 5;
    pub const SEND_CONSOLE_COMMAND: i32 = 14;
    pub const LOCATE_GAME_DATA: i32 = 15;
    pub const SEND_SERVER_COMMAND: i32 = 17;
    pub const SET_CONFIGSTRING: i32 = 18;
    pub const GET_USERINFO: i32 = 20;
    pub const GET_SERVER_INFO: i32 = 22;
    pub const TRACE: i32 = 24;
    pub const POINT_CONTENTS: i32 = 25;
    pub const IN_PVS: i32 = 26;
    pub const ALLOCATE_BOT: i32 = 34;
    pub const UPDATE_ENTITY: i32 = 207;
    pub const USER_COMMAND: i32 = 211;
    pub const AREA_INFO: i32 = 302;
    pub const ENTITY_INFO: i32 = 303;
    pub const NEXT_BSP_ENTITY: i32 = 310;
    pub const BSP_TEXT: i32 = 311;
    pub const BSP_VECTOR: i32 = 312;
    pub const AREA_REACHABILITY: i32 = 315;
    pub const TRAVEL_TIME: i32 = 316;
    pub const CLIENT_COMMAND: i32 = 402;
    pub const VIEW: i32 = 420;
    pub const GET_INPUT: i32 = 422;
    pub const RESET_INPUT: i32 = 423;
    pub const CHARACTERISTIC: i32 = 503;
    pub const GOAL_NAME: i32 = 532;
    pub const GET_TOP_GOAL: i32 = 533;
    pub const CHOOSE_LONG_TERM_GOAL: i32 = 535;
    pub const CHOOSE_NEARBY_GOAL: i32 = 536;
    pub const TOUCHING_GOAL: i32 = 537;
    pub const LEVEL_ITEM_GOAL: i32 = 539;
    pub const RESET_MOVE_STATE: i32 = 548;
    pub const MOVE_TO_GOAL: i32 = 549;
    pub const MOVE_IN_DIRECTION: i32 = 550;
    pub const RESET_AVOID_REACH: i32 = 551;
    pub const REACHABILITY_AREA: i32 = 553;
    pub const MOVEMENT_VIEW_TARGET: i32 = 554;
    pub const ALLOC_MOVE_STATE: i32 = 555;
    pub const FREE_MOVE_STATE: i32 = 556;
    pub const INIT_MOVE_STATE: i32 = 557;
    pub const CHOOSE_WEAPON: i32 = 558;
}

/// What a point or a brush is made of.
pub mod contents {
    pub const SOLID: i32 = 0x1;
    pub const LAVA_OR_SLIME: i32 = 0x8 | 0x10;
    pub const LIQUID: i32 = LAVA_OR_SLIME | 0x20;
    pub const PLAYER_CLIP: i32 = 0x1_0000;
    pub const BODY: i32 = 0x200_0000;
}

/// The kinds of travel that the router may use.
pub mod travel {
    pub const USUAL: i32 = 0x11C_0FBE;
    pub const THROUGH_LAVA_AND_SLIME: i32 = 0x60_0000;
}

pub const NO_ENTITY: i32 = 1023;
pub const WORLD_ENTITY: i32 = 1022;
const PLAYER_MINS: Vec3 = Vec3::new(-15.0, -15.0, -24.0);
const PLAYER_MAXS: Vec3 = Vec3::new(15.0, 15.0, 32.0);

#[derive(Default)]
#[repr(C)]
pub struct Trace {
    _all_solid: i32,
    pub start_solid: i32,
    pub fraction: f32,
    pub end: Vec3,
    pub normal: Vec3,
    _rest: [i32; 5],
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Goal {
    pub origin: Vec3,
    pub area: i32,
    _rest: [i32; 10],
}

impl Goal {
    pub fn new(origin: Vec3, area: i32) -> Self {
        Self { origin, area, _rest: [0; 10] }
    }
}

#[derive(Default)]
#[repr(C)]
pub struct AreaInfo {
    pub contents: i32,
    pub flags: i32,
    pub presence: i32,
    _cluster: i32,
    pub mins: Vec3,
    pub maxs: Vec3,
    pub centre: Vec3,
}

#[repr(C)]
pub struct MoveStart {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub view_offset: Vec3,
    pub entity: i32,
    pub client: i32,
    pub think_time: f32,
    pub presence: i32,
    pub view: Vec3,
    pub flags: i32,
}

#[derive(Default)]
#[repr(C)]
pub struct MoveResult {
    pub failure: i32,
    _kind: i32,
    pub blocked: i32,
    pub blocker: i32,
    pub travel_type: i32,
    pub flags: i32,
    _weapon: i32,
    pub direction: Vec3,
    pub view: Vec3,
}

/// What a bot wants to do in a frame, before it becomes a [`UserCommand`].
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Input {
    _think_time: f32,
    pub direction: Vec3,
    /// From 0 to 400.
    pub speed: f32,
    /// Pitch, yaw and roll.
    pub view: Vec3,
    pub actions: i32,
    pub weapon: i32,
}

/// The bits of [`Input::actions`].
pub mod action {
    pub const ATTACK: i32 = 0x1;
    pub const USE: i32 = 0x2;
    pub const JUMP: i32 = 0x10 | 0x8000;
    pub const UP: i32 = 0x20;
    pub const CROUCH: i32 = 0x80;
    pub const FORWARD: i32 = 0x200;
    pub const WALK: i32 = 0x8_0000;
}

/// A player's controls for one frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct UserCommand {
    pub time: i32,
    pub angles: [i32; 3],
    pub buttons: i32,
    pub weapon: u8,
    pub forward: i8,
    pub right: i8,
    pub up: i8,
}

/// What the stock AI learns when it asks about an entity.
#[derive(Default)]
#[repr(C)]
pub struct EntityInfo {
    pub valid: i32,
    _kind: i32,
    pub flags: i32,
    _times: [f32; 2],
    _number: i32,
    pub origin: Vec3,
    _rest: [i32; 26],
}

const _: () =
    assert!(size_of::<Trace>() == 56 && size_of::<Goal>() == 56 && size_of::<AreaInfo>() == 52);
const _: () = assert!(
    size_of::<MoveStart>() == 68 && size_of::<MoveResult>() == 52 && size_of::<Input>() == 40
);
const _: () = assert!(size_of::<UserCommand>() == 24 && size_of::<EntityInfo>() == 140);

/// Makes a system call with the full set of arguments.
///
/// # Safety
///
/// The arguments must be what that call expects.
#[inline]
pub unsafe fn relay(a: &[isize; 16]) -> isize {
    let syscall = SYSCALL.get().expect("the engine calls dllEntry first");
    // SAFETY: the caller vouches for the arguments, and the engine reads sixteen at most.
    unsafe {
        syscall(
            a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13],
            a[14], a[15],
        )
    }
}

/// A value as it travels in a system call's slot.
trait Slot {
    fn slot(self) -> isize;
}

impl Slot for i32 {
    fn slot(self) -> isize {
        self as isize
    }
}

impl Slot for f32 {
    fn slot(self) -> isize {
        self.to_bits() as isize
    }
}

impl<T: ?Sized> Slot for &T {
    fn slot(self) -> isize {
        from_ref(self).cast::<u8>() as isize
    }
}

impl<T> Slot for &mut T {
    fn slot(self) -> isize {
        from_mut(self) as isize
    }
}

/// Private to this file, in which every use follows the call's C signature.
macro_rules! syscall {
    ($($argument:expr),*) => {{
        let given = [$(Slot::slot($argument)),*];
        let mut slots = [0; 16];
        slots[..given.len()].copy_from_slice(&given);
        // SAFETY: each use passes what the call's signature names, and the references outlive the call.
        unsafe { relay(&slots) as i32 }
    }};
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

fn text_in(buffer: &[u8]) -> String {
    CStr::from_bytes_until_nul(buffer).unwrap_or_default().to_string_lossy().into_owned()
}

pub fn set_cvar(name: &CStr, value: &CStr) {
    syscall!(call::CVAR_SET, name, value);
}

/// Has the engine's console run a command before the next frame.
pub fn run_later(command: &str) {
    const APPEND: i32 = 2;
    let line = c_text(&format!("{command}\n"));
    syscall!(call::SEND_CONSOLE_COMMAND, APPEND, line.as_c_str());
}

/// Sends one client a command, such as `chat "text"`.
pub fn tell_client(client: u8, command: &str) {
    let command = c_text(command);
    syscall!(call::SEND_SERVER_COMMAND, i32::from(client), command.as_c_str());
}

/// Runs the game's `kill` command for a bot. The call comes back through `vmMain`.
pub fn kill(client: u8) {
    syscall!(call::CLIENT_COMMAND, i32::from(client), c"kill");
}

fn sweep(from: Vec3, to: Vec3, mins: Vec3, maxs: Vec3, skip: i32, mask: i32) -> Trace {
    let mut trace = Trace::default();
    syscall!(call::TRACE, &mut trace, &from, &mins, &maxs, &to, skip, mask);
    trace
}

/// Follows a ray through the level and its doors, ignoring players.
pub fn ray(from: Vec3, to: Vec3) -> Trace {
    sweep(from, to, Vec3::ZERO, Vec3::ZERO, NO_ENTITY, contents::SOLID)
}

/// Follows a bullet, which also stops at players other than its shooter.
pub fn bullet(from: Vec3, to: Vec3, shooter: u8) -> Trace {
    sweep(from, to, Vec3::ZERO, Vec3::ZERO, shooter.into(), contents::SOLID | contents::BODY)
}

/// Slides a player's box through the level, ignoring players.
pub fn slide(from: Vec3, to: Vec3) -> Trace {
    sweep(from, to, PLAYER_MINS, PLAYER_MAXS, NO_ENTITY, contents::SOLID | contents::PLAYER_CLIP)
}

pub fn clear_line(from: Vec3, to: Vec3) -> bool {
    // The precomputed visibility set rules out most pairs at a fraction of a ray's cost.
    syscall!(call::IN_PVS, &from, &to) != 0 && ray(from, to).fraction >= 1.0
}

pub fn contents_at(point: Vec3) -> i32 {
    syscall!(call::POINT_CONTENTS, &point, NO_ENTITY)
}

/// Absent past the last area.
pub fn area_info(area: i32) -> Option<AreaInfo> {
    let mut info = AreaInfo::default();
    (syscall!(call::AREA_INFO, area, &mut info) != 0).then_some(info)
}

pub fn has_way_out(area: i32) -> bool {
    syscall!(call::AREA_REACHABILITY, area) != 0
}

/// The router's area at or below a point.
pub fn area_at(point: Vec3) -> Option<i32> {
    let area = syscall!(call::REACHABILITY_AREA, &point, NO_ENTITY);
    (area != 0 && has_way_out(area)).then_some(area)
}

/// In hundredths of a second. The way within the last area is not counted.
pub fn travel_time(from: &Goal, to: &Goal, travel: i32) -> Option<i32> {
    let time = syscall!(call::TRAVEL_TIME, from.area, &from.origin, to.area, travel);
    (time != 0).then_some(time)
}

/// The numbers of the entities in the map file.
pub fn map_entities() -> impl Iterator<Item = i32> {
    let next =
        |entity: &i32| Some(syscall!(call::NEXT_BSP_ENTITY, *entity)).filter(|&next| next != 0);
    std::iter::successors(next(&0), next)
}

/// Empty if that entity of the map file has no such key.
pub fn map_value(entity: i32, key: &CStr) -> String {
    let mut value = [0u8; 64];
    syscall!(call::BSP_TEXT, entity, key, &mut value, 64);
    text_in(&value)
}

pub fn map_origin(entity: i32) -> Vec3 {
    let mut origin = Vec3::ZERO;
    syscall!(call::BSP_VECTOR, entity, c"origin", &mut origin);
    origin
}

/// The places from which the bot library takes the map's items. For a floating item that is a jump pad.
pub fn item_goals() -> Vec<Goal> {
    const MAX_LEVEL_ITEMS: i32 = 256;
    let name_of = |number: i32| {
        let mut name = [0u8; 80];
        syscall!(call::GOAL_NAME, number, &mut name, 80);
        text_in(&name)
    };
    let names: std::collections::BTreeSet<String> = (1..=MAX_LEVEL_ITEMS).map(name_of).collect();
    let mut goals = Vec::new();
    for name in names.iter().filter(|name| !name.is_empty()).map(|name| c_text(name)) {
        let (mut number, mut goal) = (-1, Goal::default());
        loop {
            number = syscall!(call::LEVEL_ITEM_GOAL, number, name.as_c_str(), &mut goal);
            if number < 0 {
                break;
            }
            goals.push(goal);
        }
    }
    goals
}

/// What the bot library has been asked to do for this client so far in the frame.
pub fn input(client: u8) -> Input {
    let mut input = Input::default();
    syscall!(call::GET_INPUT, i32::from(client), 0.05f32, &mut input);
    input
}

/// The bot library's memory of one player's way. Its moves add to that player's [`input`].
pub struct Mover(i32);

impl Mover {
    pub fn new() -> Option<Self> {
        Some(Self(syscall!(call::ALLOC_MOVE_STATE))).filter(|mover| mover.0 != 0)
    }

    pub fn free(&self) {
        syscall!(call::FREE_MOVE_STATE, self.0);
    }

    pub fn reset(&self) {
        syscall!(call::RESET_MOVE_STATE, self.0);
    }

    /// Lets the router try again the passages that it has given up on.
    pub fn forgive(&self) {
        syscall!(call::RESET_AVOID_REACH, self.0);
    }

    pub fn begin_frame(&self, start: &MoveStart) {
        syscall!(call::INIT_MOVE_STATE, self.0, start);
    }

    pub fn move_to(&self, goal: &Goal, travel: i32) -> MoveResult {
        let mut result = MoveResult::default();
        syscall!(call::MOVE_TO_GOAL, &mut result, self.0, goal, travel);
        result
    }

    /// Takes a step, unless a wall, a pit or lava is in the way.
    pub fn step(&self, direction: Vec3) -> bool {
        const WALK: i32 = 1;
        syscall!(call::MOVE_IN_DIRECTION, self.0, &direction, 400.0f32, WALK) != 0
    }

    /// The point some way ahead on the route.
    pub fn look_ahead(&self, goal: &Goal, travel: i32) -> Option<Vec3> {
        let mut point = Vec3::ZERO;
        (syscall!(call::MOVEMENT_VIEW_TARGET, self.0, goal, travel, 300.0f32, &mut point) != 0)
            .then_some(point)
    }
}
