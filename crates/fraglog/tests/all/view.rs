use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    path::Path,
    process::Command,
    time::Duration,
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{complaint_of, folder_with, fraglog, output_of, page::Page};

const SCOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/scout.asl");

/// Plays a short match, and returns its folder, its replay and its result.
fn record(words: &[&str]) -> (TempDir, String, Value) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("première manche.replay").display().to_string();
    let play = ["play", "--minutes", "1", "--json", "--record", &file];
    let result = serde_json::from_str(&output_of(fraglog().args(play).args(words))).unwrap();
    (folder, file, result)
}

fn events(file: &str) -> Vec<Value> {
    let lines = output_of(fraglog().args(["view", file, "--events"]));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn call(page: &Page, call: &str) -> Value {
    serde_json::from_slice(&page.get(&format!("api/{call}"))).unwrap()
}

pub fn post(page: &Page, call: &str, body: &str) -> Value {
    let head = format!(
        "Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}",
        page.host,
        body.len()
    );
    let (head, answer) = page.send(&format!("POST /api/{call} HTTP/1.1\r\n{head}\r\n\r\n{body}"));
    assert!(head.starts_with("HTTP/1.1 200"), "{head}");
    serde_json::from_slice(&answer).unwrap()
}

fn order(page: &Page, order: &str) {
    post(page, "order", order);
}

/// The links behind the first of a bot's listed actions that is as wanted.
fn why(page: &Page, player: u8, tick: u32, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
    let mind = call(page, &format!("mind?player={player}&tick={tick}"));
    let action = mind["actions"].as_array().unwrap().iter().find(|action| is_wanted(action));
    let at = &action.unwrap_or_else(|| panic!("no such action in {}", mind["actions"]))["at"];
    let why = call(page, &format!("why?player={player}&tick={}&note={}", at["tick"], at["index"]));
    why["links"].as_array().unwrap().clone()
}

pub fn starts(start: &str) -> impl Fn(&Value) -> bool {
    move |entry| entry["text"].as_str().unwrap().starts_with(start)
}

fn kinds(links: &[Value]) -> Vec<&Value> {
    links.iter().map(|link| &link["kind"]).collect()
}

/// Asks for the status until it is as wanted.
pub fn status_when(page: &Page, is_wanted: impl Fn(&Value) -> bool) -> Value {
    let pause = Duration::from_millis(20);
    let mut statuses =
        (0..3000).map(|_| call(page, "status?from=0")).inspect(|_| std::thread::sleep(pause));
    statuses.find(is_wanted).expect("the match to get there")
}

#[test]
fn recording_does_not_change_the_match_and_its_events_agree_with_the_scoreboard() {
    let bots = ["rookie", "qsmodels", "rookie", SCOUT];
    let (_folder, file, result) = record(&bots);
    let plain = output_of(fraglog().args(["play", "--minutes", "1", "--json"]).args(bots));
    assert_eq!(result, serde_json::from_str::<Value>(&plain).unwrap());

    let events = events(&file);
    let count = |kind: &str, name: &Value| {
        events.iter().filter(|event| event["event"] == kind && event["name"] == *name).count()
    };
    for player in result["players"].as_array().unwrap() {
        assert_eq!(player["deaths"], count("kill", &player["name"]));
        assert_eq!(player["pickups"], count("pickup", &player["name"]));
    }
    assert!(events.iter().any(|event| event["event"] == "kill"));
    assert!(count("plan", &result["players"][1]["name"]) > 0);
}

#[test]
fn minds_keeps_the_other_seats_secrets_out_of_the_file() {
    let (_folder, file, _) = record(&[SCOUT, "qsmodels", "rookie", "--minds", "2"]);
    let replay = replay::Replay::open(Path::new(&file)).unwrap();
    for (seat, is_held) in [(0, false), (1, false), (2, true)] {
        assert_eq!(replay.players()[usize::from(seat)].has_mind, is_held);
        assert_eq!(replay.sources(seat).count() > 0, is_held);
        assert_eq!(replay.history(seat).state_after(600).unwrap() != Default::default(), is_held);
    }
    assert!(events(&file).iter().all(|event| event["event"] != "plan"));
}

#[test]
fn wrong_options_and_files_are_explained() {
    let complaint = |words: &[&str], status| complaint_of(fraglog().args(words), status);
    assert!(
        complaint(&["play", "rookie", "rookie", "--record", "x", "--minds", "2"], 2)
            .contains("seats are 0 to 1")
    );
    assert!(
        complaint(&["play", "--record", "x", "--minds", "me"], 2).contains("`me` is not a seat")
    );
    assert!(complaint(&["play", "--minds", "0"], 2).contains("--record"));
    assert!(
        complaint(&["play", "--record", "no/such/folder/x"], 1)
            .contains("cannot record to no/such")
    );
    assert!(complaint(&["view", SCOUT], 1).contains("not a fraglog replay"));
    assert!(complaint(&["view", "missing.replay"], 1).contains("cannot open missing.replay"));
}

#[test]
fn a_cut_file_opens_up_to_the_cut_and_a_damaged_one_is_refused() {
    let (_folder, file, _) = record(&[SCOUT, "rookie"]);
    let (all, mut bytes) = (events(&file), fs::read(&file).unwrap());
    bytes.truncate(bytes.len() * 3 / 4);
    fs::write(&file, &bytes).unwrap();
    let some = events(&file);
    assert!(!some.is_empty() && some.len() < all.len() && all.starts_with(&some));
    assert!(complaint_of(fraglog().args(["view", &file, "--events"]), 0).contains("was cut short"));

    bytes[200] ^= 1;
    fs::write(&file, &bytes).unwrap();
    assert!(
        complaint_of(fraglog().args(["view", &file]), 1)
            .contains("damaged in the block at byte 16")
    );
}

#[test]
fn why_folds_a_loop_and_leads_back_to_the_percept() {
    let (_folder, file, _) = record(&[SCOUT, "rookie"]);
    let page = Page::of(&["view", &file]);
    let links = why(&page, 0, 300, starts("go_to("));
    assert_eq!(kinds(&links), ["action", "choice", "event", "choice", "event", "percept"]);
    let health =
        links[1]["evidence"][0]["text"].as_str().unwrap().split(['(', ')']).nth(1).unwrap();
    assert_eq!(links[1]["rejected"][0]["value"], format!("({health} > 1000)"));
    assert!(starts("health(")(&links[1]["evidence"][0]));
    assert!(links[2]["folded"]["turns"].as_u64().unwrap() > 0);
    assert_eq!(links[5]["text"], "+spawned[source(percept)]");
}

#[test]
fn why_leads_from_a_solvers_plan_to_its_fluents_and_to_the_agent_that_asked() {
    let (_folder, file, _) = record(&["qsmodels", "champion"]);
    let page = Page::of(&["view", &file]);
    let links = why(&page, 0, 100, |entry| entry["kind"] == "planned");
    assert_eq!(kinds(&links), ["planned", "plan"]);
    assert!(links[1]["steps"].as_array().unwrap().contains(&links[0]["text"]));
    assert!(links[1]["facts"].to_string().contains("hero_at("));
    assert_eq!(call(&page, "source?player=0&file=0")["is_asp"], true);

    let links = why(&page, 1, 100, |entry| entry["kind"] == "plan");
    assert_eq!(kinds(&links[..3]), ["plan", "action", "choice"]);
    assert!(starts(".plan(")(&links[1]));
}

#[test]
fn long_lists_and_long_chains_of_causes_are_cut() {
    let facts = ["a", "b", "c", "d"]
        .map(|name| format!("{name}(1). {name}(2). {name}(3). {name}(4). "))
        .concat();
    let goals: String = (0..50).map(|n| format!("+!g{n} <- !g{}. ", n + 1)).collect();
    let last = "+!g50 : a(_) & b(_) & c(_) & d(_) <- for (.range(N,1,50)) { .print(N) }.";
    let folder = folder_with(&[
        ("deep.asl", &format!("{facts} !g0. {goals} {last}")),
        ("slow.asl", "!beat. +!beat <- .wait(10000); jump; !beat."),
    ]);
    let play = ["play", "deep.asl", "slow.asl", "--minutes", "3", "--record", "long.replay"];
    output_of(fraglog().current_dir(&folder).args(play));
    let page = Page::in_folder(folder.path(), &["view", "long.replay"]);
    let count = |list: &Value| list.as_array().unwrap().len();

    for (tick, length) in [(590, 40), (610, 0)] {
        let mind = call(&page, &format!("mind?player=0&tick={tick}"));
        assert_eq!([count(&mind["actions"]), count(&mind["events"])], [length; 2]);
    }
    let links = why(&page, 0, 10, starts("50"));
    let evidence = links[1]["evidence"].as_array().unwrap();
    let of_one_name = evidence.iter().filter(|belief| starts("a(")(belief)).count();
    assert_eq!((links.len(), evidence.len(), of_one_name), (16, 10, 3));
    // Of the 17 turns in three minutes, those of the last two are followed.
    assert_eq!(why(&page, 1, 3600, starts("jump"))[2]["folded"]["turns"], 11);
}

#[test]
fn a_request_waits_while_64_others_are_open() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/version-1.replay");
    let page = Page::of(&["view", file]);
    let mut open: Vec<_> = (0..=64).map(|_| TcpStream::connect(&page.host).unwrap()).collect();
    let mut last = open.pop().unwrap();
    write!(last, "GET /api/match HTTP/1.1\r\nHost: {}\r\n\r\n", page.host).unwrap();
    let mut is_answered_within = |millis| {
        last.set_read_timeout(Some(Duration::from_millis(millis))).unwrap();
        last.read_exact(&mut [0]).is_ok()
    };
    assert!(!is_answered_within(200));
    open.pop();
    assert!(is_answered_within(5000));
}

/// The file was recorded by release 0.1.0, and is never to be recorded again.
#[test]
fn a_match_recorded_in_version_1_opens_whole() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/version-1.replay");
    let page = Page::of(&["view", file]);
    assert_eq!(call(&page, "match")["map"], "DM-Foundry");
    assert!(!page.get("api/mesh").is_empty());
    let status = call(&page, "status?from=0");
    assert_eq!((&status["ticks"], &status["complete"]), (&241.into(), &true.into()));
    assert_eq!(call(&page, "frames?from=240&count=1")[0]["bodies"][1]["present"], true);
    assert!(call(&page, "source?player=0&file=0")["text"].to_string().contains("Zoë's scout"));
    assert_eq!(why(&page, 0, 240, starts("go_to("))[5]["text"], "+spawned[source(percept)]");
    assert_eq!(kinds(&why(&page, 1, 240, |entry| entry["kind"] == "planned")), ["planned", "plan"]);
    assert!(events(file).iter().any(|event| event["event"] == "pickup"));
}

#[test]
fn the_server_answers_only_its_own_page() {
    let (_folder, file, _) = record(&["--minds", "none"]);
    let page = Page::of(&["view", &file]);
    let host = format!("Host: {}", page.host);
    let status = |line: &str, headers: &str| {
        page.send(&format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n")).0[9..12].to_owned()
    };
    assert!(page.host.starts_with("127.0.0.1:"));
    assert_eq!(status("GET /api/match", &host), "200");
    assert_eq!(status("GET /", &format!("{host}\r\nSec-Fetch-Site: cross-site")), "200");
    assert_eq!(status("GET /api/match", "Host: rebound.example"), "403");
    assert_eq!(status("GET /api/match", &format!("{host}\r\nOrigin: http://other.example")), "403");
    assert_eq!(status("GET /api/match", &format!("{host}\r\nSec-Fetch-Site: same-site")), "403");
    assert_eq!(status("POST /api/order", &format!("{host}\r\nContent-Type: text/plain")), "403");
    assert_eq!(status("POST /api/hit", &format!("{host}\r\nContent-Length: 65537")), "413");
    assert_eq!(status("GET /../Cargo.toml", &host), "404");
    assert_eq!(status("GET /api/mind?player=-1&tick=0", &host), "400");
    assert_eq!(status("GET /api/why?player=200&tick=4294967295&note=7", &host), "200");
    assert_eq!(status("GET /api/frames?from=4294967295&count=4294967295", &host), "200");

    let port = page.host.rsplit(':').next().unwrap();
    let second = complaint_of(fraglog().args(["view", &file, "--no-browser", "--port", port]), 1);
    assert!(second.contains(&format!("cannot serve the viewer on port {port}")));
}

#[test]
fn a_watched_match_pauses_steps_and_ends_as_it_would_unwatched() {
    let folder = tempfile::tempdir().unwrap();
    let [watched, plain] =
        ["watched", "plain"].map(|name| folder.path().join(name).display().to_string());
    let play = ["play", SCOUT, "rookie", "--minutes", "0.5", "--record"];
    let page = Page::of(&[&play[..], &[&watched, "--watch"]].concat());
    status_when(&page, |status| !status.is_null());
    order(&page, r#"{"breakpoints": [{"player": 0, "on": {"belief": "prize("}}]}"#);
    order(&page, r#"{"speed": 64}"#);
    let stopped = status_when(&page, |status| status["live"]["paused"] == true);
    let ticks = stopped["ticks"].as_u64().unwrap();
    assert_eq!(stopped["live"]["hit"]["at"]["tick"], ticks - 1);
    order(&page, r#"{"breakpoints": []}"#);
    order(&page, r#""step""#);
    assert_eq!(status_when(&page, |status| status["ticks"] != ticks)["ticks"], ticks + 1);
    // Ctrl-C would lose nothing now.
    let is_stored = || {
        replay::Replay::open(watched.as_ref())
            .is_ok_and(|file| u64::from(file.ticks()) == ticks + 1)
    };
    status_when(&page, |_| is_stored());
    order(&page, r#""resume""#);
    status_when(&page, |status| status["complete"] == true);

    output_of(fraglog().args(play).arg(&plain));
    assert!(fs::read(watched).unwrap() == fs::read(plain).unwrap());
}

#[test]
fn a_saved_file_is_reloaded_and_a_broken_one_is_reported() {
    let bots = [
        ("bot.asl", "mood(calm).", "mood(.", "bot.asl:1", "mood(wild)."),
        (
            "bot.lp",
            "#include <qsmodels>.",
            "mood(.",
            "bot.lp:1",
            "#include <qsmodels>. mood(wild).",
        ),
        (
            "bot.lp",
            "#include <qsmodels>.",
            "n(1..1000000000).",
            "limit",
            "#include <qsmodels>. n(1).",
        ),
    ];
    for (name, first, broken, cause, mended) in bots {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name).display().to_string();
        fs::write(&file, first).unwrap();
        let page = Page::of(&["play", &file, "rookie", "--watch"]);
        status_when(&page, |status| status["ticks"].as_u64() > Some(2));

        fs::write(&file, broken).unwrap();
        let error = |status: &Value| status["live"]["reload_errors"][0]["text"].clone();
        let refused = status_when(&page, |status| !error(status).is_null());
        assert!(error(&refused).to_string().contains(cause), "{refused}");
        status_when(&page, |status| status["ticks"].as_u64() > refused["ticks"].as_u64());

        fs::write(&file, mended).unwrap();
        let has_mark = |status: &Value| status["marks"].to_string().contains("was reloaded");
        status_when(&page, |status| has_mark(status) && error(status).is_null());
        let running = &call(&page, "mind?player=0&tick=999999")["files"][0];
        assert_eq!(call(&page, &format!("source?player=0&file={running}"))["text"], mended);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let play = ["play", "rookie", "--minutes", "0.1", "--record", "/dev/full"];
    assert!(complaint_of(fraglog().args(play), 1).contains("cannot record to /dev/full"));
}

#[test]
#[ignore = "needs Chromium, `npm ci` and Quake"]
fn the_page_works_in_a_browser() {
    let status = Command::new("node")
        .args(["--test", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/viewer.test.js")])
        .env("FRAGLOG", env!("CARGO_BIN_EXE_fraglog"))
        .status();
    assert!(status.expect("Node.js").success());
}
