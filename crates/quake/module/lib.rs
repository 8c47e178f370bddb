//! The game module that ioquake3 loads in place of the stock one.
//!
//! It loads the stock module itself and relays the calls in both directions. Before each frame it tells the host what
//! happened and waits for orders ([`game`]); during the frame it steers the host's seats ([`intercept`], [`pilot`]).
//!
//! `build.rs` compiles this folder with `rustc` alone, so it has no dependencies. It is also listed as an example, which
//! lets `cargo fmt` and `cargo clippy` see it.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]
#![allow(unsafe_code, reason = "the engine's interface is C functions and raw memory")]
#![allow(
    clippy::disallowed_methods,
    reason = "the engine's results already depend on the C library's trigonometry"
)]

mod chronicle;
mod codec;
mod engine;
mod footwork;
mod game;
mod intercept;
mod legs;
mod memory;
mod pilot;
mod risk;
mod senses;
mod shortcuts;
mod survey;
mod switches;
mod vector;
mod weapon;
mod wire;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::{Mutex, OnceLock};

use engine::Syscall;
use game::{Game, fail};

#[rustfmt::skip]
type Hook = unsafe extern "C" fn(
    isize, isize, isize, isize, isize, isize, isize, isize, isize, isize, isize, isize, isize, isize, isize, isize,
) -> isize;
type DllEntry = unsafe extern "C" fn(Hook);
type VmMain =
    unsafe extern "C" fn(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> isize;

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dlerror() -> *const c_char;
}

/// The length of a frame in milliseconds.
const FRAME_MS: i32 = 50;

static STOCK_MAIN: OnceLock<VmMain> = OnceLock::new();
static GAME: Mutex<Option<Game>> = Mutex::new(None);

/// Calls nest, so `act` must not run the stock game. The state is busy only when the engine shuts down from inside
/// one of our own calls; then nothing is done.
fn with_game<T>(act: impl FnOnce(&mut Game) -> T) -> Option<T> {
    let mut game = GAME.try_lock().ok()?;
    let game = game.as_mut()?;
    let audited =
        game.memory.filter(|_| game.setup.audit).map(|memory| (memory, memory.checksum()));
    let result = act(game);
    if audited.is_some_and(|(memory, before)| memory.checksum() != before) {
        fail("the game's memory changed while the module ran");
    }
    Some(result)
}

/// Loads the stock module and puts our hook between it and the engine.
///
/// # Safety
///
/// For the engine to call, once, with its system call function.
#[unsafe(export_name = "dllEntry")]
pub unsafe extern "C" fn dll_entry(syscall: Syscall) {
    const RESOLVE_NOW: c_int = 2;
    engine::SYSCALL.get_or_init(|| syscall);
    let game = Game::connect();
    let path = CString::new(game.setup.stock_module.as_str()).unwrap_or_default();
    *GAME.lock().expect("nothing has run yet") = Some(game);

    // SAFETY: the path names a Quake III game module, and these are the types of such a module's two exports.
    unsafe {
        let found = |address: *mut c_void| {
            if address.is_null() {
                fail(&format!(
                    "cannot load the stock game: {}",
                    CStr::from_ptr(dlerror()).to_string_lossy()
                ));
            }
            address
        };
        let stock = found(dlopen(path.as_ptr(), RESOLVE_NOW));
        STOCK_MAIN.get_or_init(|| {
            std::mem::transmute::<*mut c_void, VmMain>(found(dlsym(stock, c"vmMain".as_ptr())))
        });
        std::mem::transmute::<*mut c_void, DllEntry>(found(dlsym(stock, c"dllEntry".as_ptr())))(
            hook,
        );
    }
}

/// Takes a command from the engine and passes it to the stock module.
///
/// # Safety
///
/// For the engine to call, after [`dll_entry`].
#[unsafe(export_name = "vmMain")]
#[rustfmt::skip]
pub unsafe extern "C" fn vm_main(
    command: i32, a: i32, mut b: i32, c: i32, d: i32, e: i32, f: i32, g: i32, h: i32, i: i32, j: i32, k: i32, l: i32,
) -> isize {
    const INIT: i32 = 0;
    const SHUTDOWN: i32 = 1;
    const BOTS_THINK: i32 = 10;
    match command {
        // The engine would seed the game from its clock.
        INIT => b = with_game(|game| game.setup.seed as i32).unwrap_or(b),
        // One engine plays one match. After an error it would otherwise stay, idle.
        SHUTDOWN => std::process::exit(0),
        BOTS_THINK => with_game(|game| game.take_turn(a)).into_iter().flatten().for_each(engine::kill),
        _ => {}
    }
    let stock_main = STOCK_MAIN.get().expect("the engine calls dllEntry first");
    // SAFETY: the arguments are the engine's.
    unsafe { stock_main(command, a, b, c, d, e, f, g, h, i, j, k, l) }
}

/// The stock module calls this as a variadic function. On x86-64 Linux, integer arguments travel the same way to a
/// function that names all sixteen; those that were not passed hold rubbish, which their call does not read.
#[rustfmt::skip]
unsafe extern "C" fn hook(
    a: isize, b: isize, c: isize, d: isize, e: isize, f: isize, g: isize, h: isize,
    i: isize, j: isize, k: isize, l: isize, m: isize, n: isize, o: isize, p: isize,
) -> isize {
    // SAFETY: only the stock module has this function's address.
    unsafe { intercept::intercept(&[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]) }
}
