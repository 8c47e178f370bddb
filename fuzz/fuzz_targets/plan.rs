//! A client's lines to the plan server. Each gets one well-formed reply, until one stops the talk.
#![no_main]

use planner::protocol::{Reply, Request};
use planner::{Backend, Grounding, Limits};

/// Programs for the input's requests to solve, one for each way of grounding.
const PROGRAMS: &str = r##"
{"load":{"id":0,"text":"#external a(1..3). 1 { b(X) : a(X) }. #minimize { X : b(X) }."}}
{"load":{"id":1,"text":"{ b(X) : a(X) } 1. #maximize { 1,X : b(X) }.","grounding":"each_request"}}
"##;

/// The input's own programs are only parsed, as grounding is free to crash or to take for ever.
fn without_grounding(line: &[u8]) -> Vec<u8> {
    let Ok(Request::Load(mut load)) = serde_json::from_slice(line) else { return line.into() };
    load.grounding = Grounding::Never;
    serde_json::to_vec(&Request::Load(load)).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = PROGRAMS.lines().map(str::as_bytes).chain(bytes.split(|&byte| byte == b'\n'));
    let requests: Vec<_> = lines
        .filter(|line| !line.trim_ascii().is_empty())
        .map(|line| [without_grounding(line), b"\n".into()].concat())
        .collect();
    let mut output = Vec::new();
    let input = requests.concat();
    planner::serve_client(&input[..], &mut output, &Backend::InProcess, Limits::default()).unwrap();

    let after_greeting = str::from_utf8(&output).unwrap().lines().skip(1);
    let replies: Vec<Reply> =
        after_greeting.map(|line| serde_json::from_str(line).unwrap()).collect();
    let readable =
        requests.iter().take_while(|line| serde_json::from_slice::<Request>(line).is_ok());
    let first_stop = replies.iter().position(|reply| matches!(reply, Reply::Stopped { .. }));
    assert_eq!(first_stop, Some(readable.count()));
    assert_eq!(first_stop, Some(replies.len() - 1));
});
