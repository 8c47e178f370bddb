//! Cuts a stream of bytes into lines, wherever the network split or joined them.

use std::{borrow::Cow, io};

/// The longest line, in bytes. The longest real one, a weapon's `ITC`, has about 2,500.
pub(crate) const MAX_LINE: usize = 16 * 1024;

pub(crate) struct LineTooLong;

#[derive(Default)]
pub(crate) struct Lines {
    bytes: Vec<u8>,
    start: usize,
}

impl Lines {
    /// Reads once. 0 means that the other end has closed.
    pub fn fill(&mut self, source: &mut impl io::Read) -> io::Result<usize> {
        let mut chunk = [0; 8192];
        let count = source.read(&mut chunk)?;
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend_from_slice(&chunk[..count]);
        Ok(count)
    }

    /// Bytes that are read and not yet taken.
    pub fn waiting(&self) -> usize {
        self.bytes.len() - self.start
    }

    /// The next line that is not blank. CR and LF both end one.
    pub fn take(&mut self) -> Result<Option<Cow<'_, str>>, LineTooLong> {
        self.start = self.bytes.len() - self.bytes[self.start..].trim_ascii_start().len();
        let rest = &self.bytes[self.start..];
        match rest.iter().take(MAX_LINE + 1).position(|&byte| byte == b'\r' || byte == b'\n') {
            Some(length) => {
                self.start += length + 1;
                Ok(Some(String::from_utf8_lossy(&rest[..length])))
            }
            None if rest.len() > MAX_LINE => Err(LineTooLong),
            None => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_whole_wherever_they_were_split() {
        let stream = "READY\r\nINIT {Name Žofia}\r\r\n\nSTOP\n".as_bytes();
        for size in 1..stream.len() {
            let (mut lines, mut seen) = (Lines::default(), Vec::new());
            for mut piece in stream.chunks(size) {
                lines.fill(&mut piece).unwrap();
                while let Ok(Some(line)) = lines.take() {
                    seen.push(line.into_owned());
                }
            }
            assert_eq!(seen, ["READY", "INIT {Name Žofia}", "STOP"]);
        }
    }
}
