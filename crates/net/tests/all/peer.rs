//! The other end of a connection, played by a test.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    time::Duration,
};

pub struct Peer(pub BufReader<TcpStream>);

impl Peer {
    pub fn new(stream: TcpStream) -> Peer {
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream.set_nodelay(true).unwrap();
        Peer(BufReader::new(stream))
    }

    /// Sends lines, which `|` separates.
    pub fn say(&mut self, lines: &str) {
        self.write(&(lines.replace('|', "\r\n") + "\r\n"));
    }

    pub fn write(&mut self, text: &str) {
        self.0.get_mut().write_all(text.as_bytes()).unwrap();
    }

    /// The lines up to the first that starts so, with that one.
    pub fn read_to(&mut self, start: &str) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            let mut line = String::new();
            assert!(
                self.0.read_line(&mut line).unwrap() > 0,
                "closed before {start}, after {:?}",
                lines.last()
            );
            lines.push(line.strip_suffix("\r\n").expect("CR LF").to_string());
            if line.starts_with(start) {
                return lines;
            }
        }
    }

    pub fn expect(&mut self, start: &str) -> String {
        self.read_to(start).pop().unwrap()
    }
}
