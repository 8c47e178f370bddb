//! Interned names.
//!
//! One table serves the process, so a term prints without a context. A symbol's number therefore
//! depends on what ran before, and must never reach a result: symbols order by their text.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::memory;

/// The name of an atom, functor or variable. It is cheap to copy and compare, but making one takes
/// a lock: keep those that you use often.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

macro_rules! known_symbols {
    ($($constant:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant),* }
        const KNOWN: &[&str] = &[$($text),*];
        impl Symbol {
            $(#[doc = concat!("`", $text, "`")]
            pub const $constant: Self = Self(Known::$constant as u32);)*
        }
    };
}

known_symbols! {
    DEFAULT "default" TRUE "true" FALSE "false" SELF "self" SOURCE "source" PERCEPT "percept"
    ANONYMOUS "_" ATOMIC "atomic" ALL_UNIFS "all_unifs" NO_LABEL "noLabel" ERROR "error" ERROR_MSG "error_msg"
    CODE "code" CODE_SRC "code_src" CODE_LINE "code_line" HARD_DEADLINE "hard_deadline"
    STATE "state" REASON "reason" TELL "tell" UNTELL "untell" ACHIEVE "achieve" SIGNAL "signal"
    ASK_ONE "askOne" ASK_ALL "askAll" ASK_HOW "askHow" KQML_RECEIVED "kqml_received"
    JAG_SLEEPING "jag_sleeping" JAG_AWAKING "jag_awaking" SELECT_OPTION "select__option"
    IF ".if_then_else" FOR ".foreach" WHILE ".loop" FORK ".fork" ALL "and" FIRST "or"
    NONE "" PLUS "+" MINUS "-" TIMES "*" DIVIDE "/" DIV " div " MOD " mod " POWER "**"
    LESS " < " LESS_OR_EQUAL " <= " GREATER " > " GREATER_OR_EQUAL " >= " EQUAL " == "
    NOT_EQUAL " \\== " UNIFY " = " DECOMPOSE " =.. " NOT "not " AND " & " OR " | "
    BANG "!" BANG_BANG "!!" QUERY "?" PLUS_PLUS "++" PLUS_LAST "+>" MINUS_MINUS "--" REPLACE "-+"
    ADD_GOAL "+!" ADD_TEST "+?" DELETE_GOAL "-!" DELETE_TEST "-?" STATE_BELIEF "^"
    STATE_GOAL "^!" STATE_TEST "^?" BODY ";" PLAN "<-" RULE ":-" DECORATED "::"
}

/// Symbols from here up are `mid0`, `mid1`, …, so that message ids take no room in the table.
const FIRST_MESSAGE_ID: u32 = 1 << 31;

static NUMBERS: LazyLock<Mutex<FxHashMap<&'static str, u32>>> =
    LazyLock::new(|| Mutex::new(KNOWN.iter().copied().zip(0..).collect()));

/// Shelf `n` holds 2ⁿ names, so the table grows without moving and is read without a lock.
static SHELVES: [OnceLock<Box<[OnceLock<&'static str>]>>; 32] = [const { OnceLock::new() }; 32];

fn place(number: u32) -> &'static OnceLock<&'static str> {
    let shelf = (number + 1).ilog2();
    let names = SHELVES[shelf as usize]
        .get_or_init(|| (0..1_u32 << shelf).map(|_| OnceLock::new()).collect());
    &names[(number + 1 - (1 << shelf)) as usize]
}

fn intern(text: &str) -> u32 {
    let mut numbers = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&number) = numbers.get(text) {
        return number;
    }
    let (number, text) = (numbers.len() as u32, &*Box::leak(Box::<str>::from(text)));
    memory::note_symbol(text.len());
    place(number).get_or_init(|| text);
    numbers.insert(text, number);
    number
}

impl Symbol {
    /// The symbol with this text.
    pub fn new(text: &str) -> Self {
        let message = text.strip_prefix("mid").and_then(|digits| {
            let number = digits.parse::<u32>().ok()?;
            (number < FIRST_MESSAGE_ID && number.to_string() == digits).then_some(number)
        });
        message.map_or_else(|| Self(intern(text)), Self::message_id)
    }

    /// For hashing only.
    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.0
    }

    pub(crate) fn message_id(number: u32) -> Self {
        Self(FIRST_MESSAGE_ID | number)
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        let number = match self.0.checked_sub(FIRST_MESSAGE_ID) {
            Some(message) => intern(&format!("mid{message}")),
            None => self.0,
        };
        match KNOWN.get(number as usize) {
            Some(text) => text,
            None => place(number).get().expect("a symbol's text is stored before it is handed out"),
        }
    }

    /// Whether it is the name that a local namespace was given.
    pub(crate) fn is_hidden(self) -> bool {
        self.as_str().starts_with('#')
    }

    /// Whether it names an internal action or function, like `.print` or `math.abs`.
    pub fn is_dotted(self) -> bool {
        let text = self.as_str();
        !text.starts_with('\'') && text.contains('.')
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
