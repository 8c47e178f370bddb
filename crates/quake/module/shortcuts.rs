//! Spares the engine two kinds of call that the stock game repeats in every frame to no effect. Together they take
//! half of a stock match's time. The game gets the same answers, so the match is the same.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::engine::relay;

static SERVER_INFO: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// The game tells the bot library of each of a thousand unused entities that it is absent. Once is enough.
#[inline]
pub fn repeats_absence(entity: i32, absent: bool) -> bool {
    static ABSENT: [AtomicBool; 1024] = [const { AtomicBool::new(false) }; 1024];
    ABSENT.get(entity as usize).is_some_and(|known| {
        let was_absent = known.load(Relaxed);
        known.store(absent, Relaxed);
        was_absent && absent
    })
}

/// Each bot asks for the server's settings to learn the map's name, and the engine writes them all out anew.
///
/// # Safety
///
/// `slots` must hold the game's `GET_SERVERINFO` call: a buffer and its size.
pub unsafe fn server_info(slots: &[isize; 16]) -> isize {
    let (buffer, size) = (slots[1] as *mut u8, slots[2] as i32 as usize);
    let mut known = SERVER_INFO.try_lock().ok();
    // SAFETY: only `size` bytes of the result buffer are touched, and the engine leaves a C string there.
    unsafe {
        match known.as_deref_mut() {
            Some(known) if (1..size).contains(&known.len()) => {
                buffer.copy_from(known.as_ptr(), known.len())
            }
            Some(known) => {
                relay(slots);
                let answer = std::ffi::CStr::from_ptr(buffer.cast()).to_bytes_with_nul();
                // An answer that fills the buffer may have been cut short.
                *known = if answer.len() < size { answer.to_vec() } else { Vec::new() };
            }
            None => return relay(slots),
        }
    }
    0
}

pub fn forget_server_info() {
    SERVER_INFO.try_lock().iter_mut().for_each(|known| known.clear());
}
