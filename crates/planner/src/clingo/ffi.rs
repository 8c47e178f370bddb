//! The part of `libclingo/clingo.h` (5.6.2) that the binding uses, and `search.cc`.
//! A function that returns `false` has failed and left a message for [`clingo_error_message`].

use std::ffi::{c_char, c_int, c_uint, c_void};

macro_rules! opaque {
    ($($name:ident),*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
    )*};
}
opaque!(Control, Configuration, Atoms, Model);

#[repr(C)]
pub struct Part {
    pub name: *const c_char,
    pub params: *const u64,
    pub size: usize,
}

pub type Logger = extern "C" fn(code: c_int, message: *const c_char, data: *mut c_void);
pub type OnModel = extern "C" fn(model: *const Model, data: *mut c_void);

pub const SHOW_SHOWN: c_uint = 2;
pub const TRUTH_FREE: c_int = 0;

unsafe extern "C" {
    /// From the C library. It ends the process without running destructors.
    pub safe fn _exit(status: c_int) -> !;

    pub fn clingo_error_message() -> *const c_char;

    pub fn clingo_control_new(
        arguments: *const *const c_char,
        size: usize,
        logger: Logger,
        data: *mut c_void,
        message_limit: c_uint,
        control: *mut *mut Control,
    ) -> bool;
    pub fn clingo_control_free(control: *mut Control);
    pub fn clingo_control_add(
        control: *mut Control,
        name: *const c_char,
        parameters: *const *const c_char,
        size: usize,
        program: *const c_char,
    ) -> bool;
    pub fn clingo_control_ground(
        control: *mut Control,
        parts: *const Part,
        size: usize,
        callback: *const c_void,
        data: *mut c_void,
    ) -> bool;
    pub fn clingo_control_assign_external(
        control: *mut Control,
        literal: i32,
        value: c_int,
    ) -> bool;
    pub fn clingo_control_set_enable_cleanup(control: *mut Control, enable: bool) -> bool;
    pub fn clingo_control_configuration(
        control: *mut Control,
        configuration: *mut *mut Configuration,
    ) -> bool;
    pub fn clingo_control_symbolic_atoms(control: *const Control, atoms: *mut *const Atoms)
    -> bool;

    pub fn fraglog_prepare(control: *mut Control) -> bool;
    pub fn fraglog_search(
        control: *mut Control,
        assumptions: *const i32,
        size: usize,
        on_model: OnModel,
        data: *mut c_void,
        exhausted: *mut bool,
    ) -> bool;

    pub fn clingo_configuration_root(configuration: *const Configuration, key: *mut u32) -> bool;
    pub fn clingo_configuration_map_at(
        configuration: *const Configuration,
        key: u32,
        name: *const c_char,
        subkey: *mut u32,
    ) -> bool;
    pub fn clingo_configuration_value_set(
        configuration: *mut Configuration,
        key: u32,
        value: *const c_char,
    ) -> bool;

    pub fn clingo_symbolic_atoms_begin(
        atoms: *const Atoms,
        signature: *const u64,
        at: *mut u64,
    ) -> bool;
    pub fn clingo_symbolic_atoms_next(atoms: *const Atoms, at: u64, next: *mut u64) -> bool;
    pub fn clingo_symbolic_atoms_is_valid(atoms: *const Atoms, at: u64, valid: *mut bool) -> bool;
    pub fn clingo_symbolic_atoms_is_external(
        atoms: *const Atoms,
        at: u64,
        external: *mut bool,
    ) -> bool;
    pub fn clingo_symbolic_atoms_is_fact(atoms: *const Atoms, at: u64, fact: *mut bool) -> bool;
    pub fn clingo_symbolic_atoms_symbol(atoms: *const Atoms, at: u64, symbol: *mut u64) -> bool;
    pub fn clingo_symbolic_atoms_literal(atoms: *const Atoms, at: u64, literal: *mut i32) -> bool;

    pub fn clingo_model_symbols_size(model: *const Model, show: c_uint, size: *mut usize) -> bool;
    pub fn clingo_model_symbols(
        model: *const Model,
        show: c_uint,
        symbols: *mut u64,
        size: usize,
    ) -> bool;
    pub fn clingo_model_cost_size(model: *const Model, size: *mut usize) -> bool;
    pub fn clingo_model_cost(model: *const Model, costs: *mut i64, size: usize) -> bool;

    pub fn clingo_signature_create(
        name: *const c_char,
        arity: u32,
        positive: bool,
        signature: *mut u64,
    ) -> bool;
    pub fn clingo_symbol_to_string_size(symbol: u64, size: *mut usize) -> bool;
    pub fn clingo_symbol_to_string(symbol: u64, string: *mut c_char, size: usize) -> bool;
}
