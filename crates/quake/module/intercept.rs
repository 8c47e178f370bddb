//! Stands between the stock game and the engine. Most system calls pass untouched; this file lists those that do not.
//!
//! The module changes a match only here, through the arguments and results of calls, and only for our own seats and
//! for handicaps. A stock opponent gets the engine's own answer to every question.

use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engine::{EntityInfo, Goal, MoveResult, UserCommand, call, relay};
use crate::memory::{MAX_CLIENTS, Memory};
use crate::pilot::Pilot;
use crate::shortcuts::{forget_server_info, repeats_absence, server_info};
use crate::wire::Vec3;
use crate::with_game;

const NOBODY: usize = usize::MAX;
/// The index of the pilot whose stock AI is thinking.
static THINKING: AtomicUsize = AtomicUsize::new(NOBODY);

/// Answers one of the stock game's system calls.
///
/// # Safety
///
/// `slots` must hold a call as the game made it.
#[inline]
pub unsafe fn intercept(slots: &[isize; 16]) -> isize {
    // SAFETY: each arm reads the slots as the signature of its own call has them.
    unsafe {
        match slots[0] as i32 {
            call::UPDATE_ENTITY if repeats_absence(slots[1] as i32, slots[2] == 0) => return 0,
            call::GET_SERVER_INFO => return server_info(slots),
            call::CVAR_REGISTER | call::CVAR_SET => forget_server_info(),
            call::PRINT => _ = with_game(|game| game.chronicle.note_log_line(&text(slots[1]))),
            call::SET_CONFIGSTRING if slots[2] != 0 => {
                with_game(|game| {
                    game.chronicle.note_configstring(slots[1] as i32 as usize, &text(slots[2]))
                });
            }
            call::LOCATE_GAME_DATA => {
                _ = with_game(|game| game.memory = Some(Memory::located(slots)))
            }
            call::ALLOCATE_BOT => {
                let client = relay(slots);
                with_game(|game| game.seat_next_entry(client as i32));
                return client;
            }
            call::GET_USERINFO => return userinfo_with_handicap(slots),
            call::RESET_INPUT => begin_thinking(slots[1] as u8),
            call::VIEW | call::GET_INPUT => THINKING.store(NOBODY, Relaxed),
            call::USER_COMMAND => return submit_command(slots),
            _ if THINKING.load(Relaxed) != NOBODY => {
                return answer_our_seat(slots).unwrap_or_else(|| relay(slots));
            }
            _ => {}
        }
        relay(slots)
    }
}

fn begin_thinking(client: u8) {
    let pilot = with_game(|game| {
        let index = game.pilots.iter().position(|pilot| pilot.seat == client)?;
        game.pilots[index].begin_thinking();
        Some(index)
    });
    THINKING.store(pilot.flatten().unwrap_or(NOBODY), Relaxed);
}

fn with_thinker<T>(act: impl FnOnce(&mut Pilot) -> T) -> Option<T> {
    with_game(|game| game.pilots.get_mut(THINKING.load(Relaxed)).map(act)).flatten()
}

/// The answer to a call by the stock AI of one of our seats, unless the engine is to give it.
unsafe fn answer_our_seat(slots: &[isize; 16]) -> Option<isize> {
    /// The one trait that the stock AI looks up only when it aims at someone.
    const AIM_SKILL: i32 = 16;
    let we_walk = || with_thinker(|pilot| !pilot.stock_has_legs()) == Some(true);
    // SAFETY: each arm writes only the result that its call is asked to fill in.
    unsafe {
        match slots[0] as i32 {
            call::CHARACTERISTIC if slots[2] as i32 == AIM_SKILL => {
                with_thinker(Pilot::note_stock_aim).and(None)
            }
            call::ENTITY_INFO if (slots[1] as i32 as usize) < MAX_CLIENTS => {
                let answer = relay(slots);
                brief_stock(slots[1] as u8, &mut *(slots[2] as *mut EntityInfo));
                Some(answer)
            }
            call::CHOOSE_WEAPON => with_thinker(|pilot| pilot.ordered_weapon())?.map(isize::from),
            // The stock AI is given a goal that it never reaches, and its steps go nowhere.
            call::GET_TOP_GOAL if we_walk() => {
                (slots[2] as *mut Goal).write(Goal::default());
                Some(1)
            }
            call::MOVE_TO_GOAL if we_walk() => {
                (slots[1] as *mut MoveResult).write(MoveResult::default());
                Some(0)
            }
            call::MOVEMENT_VIEW_TARGET if we_walk() => {
                (slots[5] as *mut Vec3).write(with_thinker(|pilot| pilot.gaze_point())?);
                Some(1)
            }
            call::CHOOSE_LONG_TERM_GOAL | call::MOVE_IN_DIRECTION if we_walk() => Some(1),
            call::CHOOSE_NEARBY_GOAL | call::TOUCHING_GOAL if we_walk() => Some(0),
            _ => None,
        }
    }
}

fn brief_stock(client: u8, info: &mut EntityInfo) {
    with_game(|game| {
        let pilot = game.pilots.get(THINKING.load(Relaxed)).filter(|pilot| pilot.seat != client)?;
        let other =
            game.chronicle.frame.players.iter().find(|player| player.figure.client == client)?;
        pilot.brief_stock(&other.figure, other.alive, info);
        Some(())
    });
}

unsafe fn submit_command(slots: &[isize; 16]) -> isize {
    // SAFETY: the call's second argument is the game's command, which is only read.
    let stock = unsafe { (slots[2] as *const UserCommand).read() };
    let ours = with_game(|game| {
        let pilot = game.pilots.iter_mut().find(|pilot| pilot.seat == slots[1] as u8)?;
        Some(pilot.command(
            stock,
            game.memory?.client(pilot.seat),
            &game.chart,
            game.chronicle.frame.time,
        ))
    });
    let mut slots = *slots;
    let command = ours.flatten().unwrap_or(stock);
    slots[2] = (&raw const command) as isize;
    // SAFETY: the call is the game's, with another command that outlives it.
    unsafe { relay(&slots) }
}

unsafe fn userinfo_with_handicap(slots: &[isize; 16]) -> isize {
    // SAFETY: the call is the game's own.
    let answer = unsafe { relay(slots) };
    if let Some(percent) = with_game(|game| game.bots.get(&(slots[1] as u8))?.handicap).flatten() {
        // SAFETY: the engine has filled the buffer with a string. Of two values for a key, the game takes the first.
        let userinfo = format!("\\handicap\\{percent}{}\0", unsafe { text(slots[2]) });
        if userinfo.len() <= slots[3] as i32 as usize {
            // SAFETY: the call's result buffer has the size just checked.
            unsafe { (slots[2] as *mut u8).copy_from(userinfo.as_ptr(), userinfo.len()) };
        }
    }
    answer
}

/// # Safety
///
/// `slot` must point to a C string.
unsafe fn text(slot: isize) -> String {
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(slot as *const c_char) }.to_string_lossy().into_owned()
}
