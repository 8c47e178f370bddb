use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
};

use serde_json::Value;

use crate::play::result_of;

/// A running `fraglog serve`, which ends with the test.
struct Served {
    process: Child,
    port: String,
}

impl Served {
    fn start(arguments: &str) -> Served {
        let mut process = Command::new(env!("CARGO_BIN_EXE_fraglog"))
            .args(["serve", "--json", "--lockstep", "--patience", "60", "--port", "0"])
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = log
            .find_map(|line| Some(line.strip_prefix("serving gamebots://127.0.0.1:")?.to_string()))
            .unwrap();
        thread::spawn(|| log.for_each(|line| eprintln!("{line}")));
        Served { process, port: address.split(' ').next().unwrap().into() }
    }

    fn result(mut self) -> Value {
        serde_json::from_reader(self.process.stdout.take().unwrap()).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn plays_the_same_over_tcp(hosted: &str, remote: &str, options: &str) {
    let server = Served::start(format!("{hosted} {options}").trim());
    let mode = if options.contains("ctf") { "ctf" } else { "dm" };
    let client =
        result_of(&format!("{remote} --mode {mode} --world gamebots://127.0.0.1:{}", server.port));
    let mut in_process = result_of(format!("{hosted} {remote} {options}").trim());
    assert_eq!(client["state_hash"], in_process["state_hash"]);
    for player in in_process["players"].as_array_mut().unwrap() {
        assert!(client["players"].as_array().unwrap().contains(player), "{player}: {client}");
        // Only the client knows of its programs' failures.
        player["errors"] = 0.into();
    }
    assert_eq!(server.result(), in_process);
}

#[test]
fn a_lockstep_match_is_the_same_as_in_one_process() {
    plays_the_same_over_tcp("rookie", "champion qsmodels", "--minutes 1 --seed 3 --handicap 1=80");
    plays_the_same_over_tcp("", "rookie rookie rookie", "--minutes 1 --mode ctf");
}

#[test]
#[ignore = "needs ../shared"]
fn arnold_plays_the_same_over_tcp() {
    plays_the_same_over_tcp("rookie", "../../../shared/cases/arnold/arnold.asl", "--minutes 2");
}

#[test]
#[ignore = "needs Quake"]
fn quake_is_served_the_same_way() {
    plays_the_same_over_tcp("stock:dark:3", "rookie", "--minutes 1 --world quake3");
}

#[test]
#[ignore = "needs Python"]
fn the_python_client_roams_and_picks_items_up() {
    let server = Served::start("rookie --minutes 2");
    assert!(
        Command::new("python3")
            .args(["../../examples/client.py", &server.port])
            .status()
            .unwrap()
            .success()
    );
    let python = &server.result()["players"][1];
    assert!(python["name"] == "python" && python["pickups"].as_u64() > Some(2), "{python}");
}
