//! Where bots' words go.

use std::io::Write;

use rustc_hash::FxHashSet;

/// A bot that fails on every tick would otherwise bury the match's own output.
const MAX_WARNINGS: usize = 20;
/// One that prints in a loop would otherwise hold the match up.
const MAX_PRINTED_BYTES: usize = 16 << 20;

/// Why a text is logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogKind {
    /// The bot's program printed it.
    Print,
    /// Something went wrong in the bot.
    Warning,
}

type Sink = Box<dyn FnMut(LogKind, &str, &str)>;

/// A team's output. The default writes `[bot] text` to standard error.
pub struct Log {
    sink: Sink,
    warned: FxHashSet<String>,
    printed_bytes: usize,
}

impl Log {
    /// A log that gives the kind, the bot's name and the text to `sink`.
    pub fn to(sink: impl FnMut(LogKind, &str, &str) + 'static) -> Log {
        Log { sink: Box::new(sink), warned: FxHashSet::default(), printed_bytes: 0 }
    }

    /// A log that drops everything.
    pub fn silent() -> Log {
        Log::to(|_, _, _| {})
    }

    /// Passes on what a program prints, up to a limit.
    pub fn print(&mut self, bot: &str, text: &str) {
        if self.printed_bytes < MAX_PRINTED_BYTES {
            self.printed_bytes += bot.len() + text.len() + 4;
            (self.sink)(LogKind::Print, bot, text);
            if self.printed_bytes >= MAX_PRINTED_BYTES {
                self.alert(bot, "has printed 16 MB; the rest is not shown");
            }
        }
    }

    /// Reports a problem, unless the same text has been reported before.
    pub fn warn(&mut self, bot: &str, text: &str) {
        self.warn_once(bot, text, || text.to_owned());
    }

    /// Reports the first problem of each `topic`, up to a limit on topics.
    pub fn warn_once(&mut self, bot: &str, topic: &str, text: impl FnOnce() -> String) {
        if self.warned.len() < MAX_WARNINGS && !self.warned.contains(topic) {
            self.warned.insert(topic.to_owned());
            self.alert(bot, &text());
            if self.warned.len() == MAX_WARNINGS {
                self.alert(bot, "further warnings are not shown");
            }
        }
    }

    /// Reports a problem that must not be missed, however many came before.
    pub fn alert(&mut self, bot: &str, text: &str) {
        (self.sink)(LogKind::Warning, bot, text);
    }
}

impl Default for Log {
    fn default() -> Log {
        // A closed pipe is no reason to stop a match.
        Log::to(|_, bot, text| {
            let _ = std::io::stderr().write_all(format!("[{bot}] {text}\n").as_bytes());
        })
    }
}
