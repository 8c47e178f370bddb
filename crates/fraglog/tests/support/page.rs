//! Plays the part of the viewer's page, for tests and benchmarks.

use std::{
    io::{BufRead, BufReader, Read, Write, pipe},
    net::TcpStream,
    path::Path,
    process::{Child, Command},
    thread,
};

/// A running command that serves the viewer. It is stopped when this is dropped.
pub struct Page {
    pub host: String,
    child: Child,
}

impl Page {
    pub fn of(words: &[&str]) -> Page {
        Page::in_folder(Path::new("."), words)
    }

    pub fn in_folder(folder: &Path, words: &[&str]) -> Page {
        let (said, says) = pipe().unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_fraglog"))
            .current_dir(folder)
            .args(words)
            .arg("--no-browser")
            .stdout(says.try_clone().unwrap())
            .stderr(says)
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(said).lines().map(Result::unwrap);
        let host = lines.find_map(|line| Some(line.split_once("http://")?.1.replace('/', "")));
        thread::spawn(move || lines.for_each(drop));
        Page { host: host.expect("an address"), child }
    }

    /// Sends a request as it stands, and returns the answer's head and body.
    pub fn send(&self, request: &str) -> (String, Vec<u8>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let blank_line = answer.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
        let body = answer.split_off(blank_line + 4);
        (String::from_utf8(answer).unwrap(), body)
    }

    pub fn get(&self, path: &str) -> Vec<u8> {
        let (head, body) =
            self.send(&format!("GET /{path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.host));
        assert!(head.starts_with("HTTP/1.1 200"), "{path}: {head}");
        body
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
