use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use planner::{Launcher, Server};

use crate::*;

fn start(backend: Backend) -> String {
    let server = Server::bind("127.0.0.1:0", backend, Limits::default()).unwrap();
    let address = server.address().unwrap().to_string();
    thread::spawn(move || server.run());
    address
}

/// The greeting, and the reply to each line.
fn talk(address: &str, lines: &[&str]) -> Vec<String> {
    let stream = TcpStream::connect(address).unwrap();
    let mut replies = BufReader::new(&stream).lines().map(Result::unwrap);
    let mut heard = vec![replies.next().unwrap()];
    for line in lines {
        (&stream).write_all(format!("{line}\r\n").as_bytes()).unwrap();
        heard.extend(replies.next());
    }
    heard
}

#[test]
fn clients_do_not_see_each_others_programs() {
    let address = start(Backend::Child(Launcher::this_test()));
    let mut clients = [1, 2, 3].map(|n| {
        let mut solver = Solver::new(Backend::Server(address.clone()), Limits::default());
        let id = solver.load(program(&format!("mine({n})."))).unwrap().id;
        (n, solver, id)
    });
    for (n, solver, id) in &mut clients {
        assert_eq!(solver.solve(*id, vec![], 100).unwrap().atoms, [format!("mine({n})")]);
    }
}

#[test]
fn version_1_of_the_protocol_is_spoken_as_recorded() {
    let recorded = include_str!("../protocol-1.txt");
    let side =
        |mark| recorded.lines().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>();
    assert_eq!(talk(&start(Backend::InProcess), &side("> ")), side("< "));
}

#[test]
fn a_client_cannot_make_the_server_read_files_or_run_scripts() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("private.lp");
    std::fs::write(&file, "private_fact.").unwrap();
    let include = format!("#include {:?}.", file.to_str().unwrap());
    let address = start(Backend::InProcess);
    let requests = [
        serde_json::json!({"load": {"id": 0, "text": include}}),
        serde_json::json!({"load": {"id": 0, "text": format!("a(\"\\q {include}")}}),
        serde_json::json!({"load": {"id": 0, "text": "#script (lua) #end."}}),
        serde_json::json!({"load": {"id": 0, "text": "a(n).", "constants": {"n": format!("1. {include}")}}}),
    ];
    for request in requests {
        let reply = talk(&address, &[&request.to_string()]).pop().unwrap();
        assert!(reply.starts_with("{\"refused\"") && !reply.contains("private_fact"), "{reply}");
    }
    let reply = talk(&address, &["POST / HTTP/1.1"]).pop().unwrap();
    assert!(reply.starts_with("{\"stopped\":{\"reason\":\"not a request"), "{reply}");
}

#[test]
fn a_server_that_vanishes_or_differs_is_named() {
    let cases = [
        (r#"{"protocol":"fraglog-plan","version":1,"clingo":"5"}"#, "lost the plan server at"),
        (r#"{"protocol":"fraglog-plan","version":9,"clingo":"5"}"#, "version 9 of the protocol"),
        ("HELLO_BOT", "does not speak the plan protocol"),
    ];
    for (greeting, expected) in cases {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || writeln!(listener.accept().unwrap().0, "{greeting}"));
        let error = Solver::new(Backend::Server(address), Limits::default())
            .load(program(MENU))
            .unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_client_too_many_is_told_so() {
    let address = start(Backend::InProcess);
    let greeted: Vec<_> = (0..=planner::MAX_CLIENTS)
        .map(|_| {
            let (stream, mut line) = (TcpStream::connect(&address).unwrap(), String::new());
            BufReader::new(&stream).read_line(&mut line).unwrap();
            (stream, line)
        })
        .collect();
    let (last, others) = greeted.split_last().unwrap();
    assert!(others.iter().all(|(_, line)| line.contains("fraglog-plan")));
    assert!(last.1.contains("the server already has 128 clients"), "{}", last.1);
}

#[test]
fn a_line_without_end_stops_the_talk() {
    let (input, mut output) = (BufReader::new(std::io::repeat(b'x')), Vec::new());
    planner::serve_client(input, &mut output, &Backend::InProcess, Limits::default()).unwrap();
    assert!(output.ends_with(b"{\"stopped\":{\"reason\":\"a line is longer than 16 MiB\"}}\n"));
}
