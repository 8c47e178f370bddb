//! A safe binding to as much of clingo as ground-once solving needs.
#![allow(unsafe_code)]

mod ffi;

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The version of the source that `build.rs` compiles.
pub const VERSION: &str = "5.6.2";

/// clingo stops reporting after so many messages.
const MESSAGE_LIMIT: u32 = 20;

/// What clingo logged about a failure, or else its own short reason.
#[derive(Debug)]
pub struct Failure(pub Vec<String>);

type Result<T> = std::result::Result<T, Failure>;
type Log = RefCell<Vec<String>>;

/// A ground term. clingo interns them for the life of the process.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u64);

/// An atom of the ground program, or its negation if negative.
pub type Literal = i32;

/// An atom that is true in some answer set, for all that the grounder knows.
pub struct Atom {
    pub symbol: Symbol,
    pub literal: Literal,
    external: bool,
}

/// The last answer set of a search.
#[derive(Default)]
pub struct Model {
    pub shown: Vec<Symbol>,
    /// By falling priority; empty if the program minimises nothing.
    pub cost: Vec<i64>,
}

/// How a search ended.
pub struct Search {
    pub model: Option<Model>,
    /// No better model exists, or none at all.
    pub complete: bool,
}

/// A ground program with its solver.
pub struct Control {
    raw: *mut ffi::Control,
    /// clingo holds its address until `raw` is freed.
    log: Rc<Log>,
    /// The budget of conflicts with which the solver has been prepared.
    conflicts: Option<u32>,
}

// SAFETY: a control may be used from any one thread at a time, which `&mut self` ensures, and
// the `Rc` is never cloned, so it moves with its only user.
unsafe impl Send for Control {}

/// Ends the process while another thread is inside clingo. `std::process::exit` would destroy
/// clingo's global tables under that thread, and crash.
pub fn exit_now(status: i32) -> ! {
    ffi::_exit(status)
}

/// One thread at a time may call what makes symbols. clingo 5.6 reads an entry of its table of
/// symbols after unlocking the table, which another thread can have moved by then.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn check(succeeded: bool) -> Result<()> {
    if succeeded {
        return Ok(());
    }
    // SAFETY: the message is null or a C string that lives until this thread's next failure.
    let reason = unsafe {
        let message = ffi::clingo_error_message();
        if message.is_null() { c"clingo failed" } else { CStr::from_ptr(message) }
    };
    Err(Failure(vec![reason.to_string_lossy().into_owned()]))
}

/// Runs a call that puts its result behind a pointer.
fn fetch<T>(mut result: T, call: impl FnOnce(*mut T) -> bool) -> Result<T> {
    check(call(&raw mut result))?;
    Ok(result)
}

fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Failure(vec!["the program holds a NUL character".into()]))
}

extern "C" fn log_message(_code: c_int, message: *const c_char, log: *mut c_void) {
    // SAFETY: clingo passes a C string and the pointer given to `clingo_control_new`.
    let (message, log) = unsafe { (CStr::from_ptr(message), &*log.cast::<Log>()) };
    log.borrow_mut().push(message.to_string_lossy().into_owned());
}

impl Control {
    /// Checks `program`, and grounds it if asked.
    /// A control that failed is dropped, as it would go on to give wrong answers.
    pub fn new(options: &[String], program: &str, ground: bool) -> Result<Self> {
        let _turn = take_turn();
        let options = options.iter().map(|option| c_string(option)).collect::<Result<Vec<_>>>()?;
        let pointers: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let program = c_string(program)?;
        let log = Rc::new(Log::default());
        let data = Rc::as_ptr(&log).cast_mut().cast();
        // SAFETY: the strings outlive the call, and `log` outlives the control.
        let raw = fetch(null_mut(), |raw| unsafe {
            ffi::clingo_control_new(
                pointers.as_ptr(),
                pointers.len(),
                log_message,
                data,
                MESSAGE_LIMIT,
                raw,
            )
        })?;
        let control = Self { raw, log, conflicts: None };
        let base = ffi::Part { name: c"base".as_ptr(), params: null(), size: 0 };
        // SAFETY: the control is live and every pointer outlives its call.
        let grounded = check(unsafe {
            // Cleaning up serves later grounding, of which there is none, and costs time in each search.
            ffi::clingo_control_set_enable_cleanup(raw, false)
                && ffi::clingo_control_add(raw, base.name, null(), 0, program.as_ptr())
                && ffi::clingo_control_ground(raw, &base, usize::from(ground), null(), null_mut())
        });
        match grounded {
            Ok(()) => Ok(control),
            Err(Failure(reason)) => Err(Failure([control.take_messages(), reason].concat())),
        }
    }

    /// The warnings logged since the last call.
    pub fn take_messages(&self) -> Vec<String> {
        self.log.take()
    }

    /// Leaves every `#external` atom open, so that assumptions can set it, and lists them.
    pub fn open_externals(&mut self) -> Result<Vec<Atom>> {
        let _turn = take_turn();
        let mut externals = self.walk(None)?;
        externals.retain(|atom| atom.external);
        for atom in &externals {
            // SAFETY: the control is live and the literal is its own.
            check(unsafe {
                ffi::clingo_control_assign_external(self.raw, atom.literal, ffi::TRUTH_FREE)
            })?;
        }
        Ok(externals)
    }

    /// The ground atoms of one predicate.
    pub fn atoms(&self, name: &str, arity: u32) -> Result<Vec<Atom>> {
        let _turn = take_turn();
        let name = c_string(name)?;
        // SAFETY: the name outlives the call.
        let signature = fetch(0, |out| unsafe {
            ffi::clingo_signature_create(name.as_ptr(), arity, true, out)
        })?;
        self.walk(Some(&signature))
    }

    fn walk(&self, signature: Option<&u64>) -> Result<Vec<Atom>> {
        let signature = signature.map_or(null(), std::ptr::from_ref);
        let mut found = Vec::new();
        // SAFETY: the atoms belong to the live control, which does not change during the walk,
        // and an iterator is read only once it has been found valid.
        unsafe {
            let atoms = fetch(null(), |out| ffi::clingo_control_symbolic_atoms(self.raw, out))?;
            let mut at = fetch(0, |out| ffi::clingo_symbolic_atoms_begin(atoms, signature, out))?;
            while fetch(false, |out| ffi::clingo_symbolic_atoms_is_valid(atoms, at, out))? {
                found.push(Atom {
                    symbol: Symbol(fetch(0, |out| {
                        ffi::clingo_symbolic_atoms_symbol(atoms, at, out)
                    })?),
                    literal: fetch(0, |out| ffi::clingo_symbolic_atoms_literal(atoms, at, out))?,
                    external: !fetch(false, |out| {
                        ffi::clingo_symbolic_atoms_is_fact(atoms, at, out)
                    })? && fetch(false, |out| {
                        ffi::clingo_symbolic_atoms_is_external(atoms, at, out)
                    })?,
                });
                at = fetch(0, |out| ffi::clingo_symbolic_atoms_next(atoms, at, out))?;
            }
        }
        Ok(found)
    }

    /// Preprocesses the program, and bounds the conflicts of each later search.
    fn prepare(&mut self, conflicts: u32) -> Result<()> {
        let value = c_string(&conflicts.to_string())?;
        // SAFETY: the configuration belongs to the live control, and the keys come from it.
        unsafe {
            let settings =
                fetch(null_mut(), |out| ffi::clingo_control_configuration(self.raw, out))?;
            let root = fetch(0, |out| ffi::clingo_configuration_root(settings, out))?;
            let name = c"solve.solve_limit".as_ptr();
            let key = fetch(0, |out| ffi::clingo_configuration_map_at(settings, root, name, out))?;
            check(ffi::clingo_configuration_value_set(settings, key, value.as_ptr()))?;
            check(ffi::fraglog_prepare(self.raw))?;
        }
        self.conflicts = Some(conflicts);
        Ok(())
    }

    /// Searches for the best answer set, or for any if the program minimises nothing.
    pub fn solve(&mut self, assumptions: &[Literal], conflicts: u32) -> Result<Search> {
        let _turn = take_turn();
        if self.conflicts != Some(conflicts) {
            self.prepare(conflicts)?;
        }
        let mut model: Option<Result<Model>> = None;
        let data = (&raw mut model).cast();
        // SAFETY: the control is live and prepared, and `data` is what `keep_model` takes.
        let exhausted = fetch(false, |out| unsafe {
            let (literals, count) = (assumptions.as_ptr(), assumptions.len());
            ffi::fraglog_search(self.raw, literals, count, keep_model, data, out)
        })?;
        let model = model.transpose()?;
        let any_will_do = model.as_ref().is_some_and(|model| model.cost.is_empty());
        Ok(Search { model, complete: exhausted || any_will_do })
    }
}

extern "C" fn keep_model(model: *const ffi::Model, kept: *mut c_void) {
    // SAFETY: the model is live during this call, and is read into buffers of the size it reports.
    let read = || unsafe {
        let size = fetch(0, |out| ffi::clingo_model_symbols_size(model, ffi::SHOW_SHOWN, out))?;
        let mut shown = vec![0; size];
        check(ffi::clingo_model_symbols(model, ffi::SHOW_SHOWN, shown.as_mut_ptr(), size))?;
        let levels = fetch(0, |out| ffi::clingo_model_cost_size(model, out))?;
        let mut cost = vec![0; levels];
        check(ffi::clingo_model_cost(model, cost.as_mut_ptr(), levels))?;
        Ok(Model { shown: shown.into_iter().map(Symbol).collect(), cost })
    };
    // SAFETY: `Control::solve` passes a pointer to this type, which outlives the search.
    unsafe { *kept.cast::<Option<Result<Model>>>() = Some(read()) }
}

impl Drop for Control {
    fn drop(&mut self) {
        // SAFETY: the control is live.
        unsafe { ffi::clingo_control_free(self.raw) }
    }
}

impl Symbol {
    /// The term as clingo prints it.
    pub fn text(self) -> Result<String> {
        let _turn = take_turn();
        // SAFETY: the symbol came from clingo, and the buffer has the size it asks for.
        unsafe {
            let size = fetch(0, |out| ffi::clingo_symbol_to_string_size(self.0, out))?;
            let mut bytes = vec![0u8; size];
            check(ffi::clingo_symbol_to_string(self.0, bytes.as_mut_ptr().cast(), size))?;
            // The size counts the final NUL.
            bytes.pop();
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        }
    }
}
