//! `fraglog run` as a whole process: the workloads beside Jason, start-up, and many agents and
//! beliefs.
//!
//! `JASON` names a command that runs a `.mas2j` file in Jason; without it there are no ratios.
//! Arguments choose among the workloads' names, `start`, `agents` and `beliefs`.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The two take turns, and each keeps its fastest run, so that noise hits them alike.
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let chosen: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|word| word == part);
    workloads(&wants)?;
    let scratch = tempfile::tempdir()?;
    if wants("start") {
        start_up(scratch.path())?;
    }
    if wants("agents") {
        agents(scratch.path())?;
    }
    if wants("beliefs") {
        beliefs(scratch.path())?;
    }
    Ok(())
}

fn workloads(wants: &dyn Fn(&str) -> bool) -> Result<()> {
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../agentspeak/tests/workloads");
    let mut names: Vec<_> =
        all.read_dir()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.retain(|name| all.join(name).is_dir() && wants(name));
    names.sort();
    let mut logarithms = Vec::new();
    for name in names {
        let folder = all.join(&name);
        let expected = fs::read_to_string(folder.join("expected.txt"))?;
        let ratio = compare(&name, &folder.join(format!("{name}.mas2j")), expected.trim())?;
        // Jason has no index, so that ratio grows with the number of beliefs.
        logarithms.extend(ratio.filter(|_| name != "lookup").map(libm::log));
    }
    if !logarithms.is_empty() {
        let mean = libm::exp(logarithms.iter().sum::<f64>() / logarithms.len() as f64);
        println!("geometric mean, without lookup: {mean:.1} times Jason's speed");
    }
    Ok(())
}

fn start_up(scratch: &Path) -> Result<()> {
    fs::write(scratch.join("a.asl"), "!g. +!g <- .print(hello); .stopMAS.")?;
    fs::write(scratch.join("a.mas2j"), "MAS a { agents: a; }")?;
    compare("start", &scratch.join("a.mas2j"), "[a] hello").map(drop)
}

/// Prints both times, and gives their ratio.
fn compare(name: &str, project: &Path, expected: &str) -> Result<Option<f64>> {
    let (mut ours, mut jasons) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        ours = ours.min(millis(&mut fraglog_run(project), expected)?);
        if let Some(jason) = env::var_os("JASON") {
            jasons = jasons.min(millis(Command::new(jason).arg(project), expected)?);
        }
    }
    if jasons.is_infinite() {
        println!("{name:12} {ours:7.1} ms   (JASON is not set)");
        return Ok(None);
    }
    println!("{name:12} {ours:7.1} ms   Jason {jasons:6.0} ms   {:5.1} times", jasons / ours);
    Ok(Some(jasons / ours))
}

fn agents(scratch: &Path) -> Result<()> {
    const COUNT: u32 = 100_000;
    let small = "count(0). !start. +!start <- !count. +!count : count(N) <- -+count(N + 1).";
    fs::write(scratch.join("small.asl"), small)?;
    fs::write(scratch.join("last.asl"), "!g. +!g <- .wait(1); .print(ready); .wait(60000).")?;
    let project = scratch.join("many.mas2j");
    fs::write(&project, format!("MAS many {{ agents: small #{COUNT}; last; }}"))?;

    let start = Instant::now();
    let mut child = fraglog_run(&project).stdout(Stdio::piped()).spawn()?;
    let mut line = String::new();
    BufReader::new(child.stdout.take().ok_or("no output")?).read_line(&mut line)?;
    let (elapsed, status) =
        (start.elapsed(), fs::read_to_string(format!("/proc/{}/status", child.id())));
    child.kill()?;
    child.wait()?;
    let peak = status?.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    let peak = peak.filter(|_| line.contains("ready")).ok_or("the agents did not start")?;
    println!("{COUNT} agents: ready in {elapsed:.0?}, {:.2} KiB each", peak / f64::from(COUNT));
    Ok(())
}

fn beliefs(scratch: &Path) -> Result<()> {
    let file = scratch.join("beliefs.asl");
    for count in [1000, 1_000_000] {
        // The first query builds the index. A stride of 7919 scatters the keys.
        let program = format!(
            "!g. +!g <- for (.range(I, 0, {count} - 1)) {{ +b(x, I, I) }}; ?b(_, 0, _);
                .nano_time(Start);
                .count(.range(I, 1, 1000000) & b(_, I * 7919 mod {count}, _), 1000000);
                .nano_time(End); .print(math.round((End - Start) / 1000000), \" ns\")."
        );
        fs::write(&file, program)?;
        let output = String::from_utf8(fraglog_run(&file).output()?.stdout)?;
        let time = output.strip_prefix("[beliefs] ").ok_or("the queries failed")?;
        print!("a query among {count} beliefs: {time}");
    }
    Ok(())
}

fn fraglog_run(file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fraglog"));
    command.arg("run").arg(file);
    command
}

/// The run must print the line `expected`.
fn millis(command: &mut Command, expected: &str) -> Result<f64> {
    let start = Instant::now();
    let output = command.output()?;
    let elapsed = start.elapsed();
    let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
    if !printed.lines().any(|line| line == expected) {
        return Err(format!("{command:?} did not print `{expected}`, but:\n{printed}").into());
    }
    Ok(elapsed.as_secs_f64() * 1000.0)
}
