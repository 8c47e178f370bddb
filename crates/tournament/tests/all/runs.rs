use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tournament::*;

fn entrant(name: &str, source: &str) -> Entrant {
    let program = Snapshot {
        main: "bot.asl".into(),
        is_shipped: false,
        files: [("bot.asl".into(), source.into())].into(),
    };
    Entrant { name: name.into(), program, ..Entrant::default() }
}

fn league(entrants: Vec<Entrant>, matches: u64) -> Tournament {
    let maps = ["north", "south"].map(|name| Setting {
        map_name: name.into(),
        team_size: 1,
        ..Setting::default()
    });
    let mut tournament = Tournament::new(entrants, maps.into(), Format::RoundRobin);
    tournament.matches = matches;
    tournament
}

fn trio() -> Vec<Entrant> {
    vec![entrant("weak", "x"), entrant("fair", "xxx"), entrant("strong", "xxxxxx")]
}

/// A longer source scores more.
fn stand_in(tournament: &Tournament, fixture: &Fixture) -> Played {
    let mut rng = ChaCha8Rng::seed_from_u64(u64::from_str_radix(&fixture.id, 16).unwrap());
    let sides = fixture.seats.map(|index| {
        let kills = tournament.entrants()[index].program.files["bot.asl"].len() as u32
            + rng.random_range(0..8);
        SideResult { score: kills as i32, kills, ..SideResult::default() }
    });
    Played { sides, game_seconds: 60.0, state_hash: fixture.id.clone(), unrepeatable: false }
}

/// Returns the report, and how many matches it had to play.
fn run(tournament: &Tournament, store: &mut Store, jobs: usize) -> (Report, u64) {
    let count = AtomicU64::new(0);
    let play_match = |fixture: &Fixture| {
        count.fetch_add(1, Ordering::Relaxed);
        Ok(stand_in(tournament, fixture))
    };
    play(tournament, store, jobs, &play_match, &|_| {}).unwrap();
    (Report::of(tournament, store).unwrap(), count.into_inner())
}

fn fresh(tournament: &Tournament, jobs: usize) -> Report {
    run(tournament, &mut Store::temporary().unwrap(), jobs).0
}

fn json(report: &Report) -> String {
    serde_json::to_string(report).unwrap()
}

#[test]
fn a_round_has_each_pairing_once_in_each_seat_order() {
    for count in 2..10 {
        let tournament = league(
            (0..count).map(|index| entrant(&index.to_string(), "")).collect(),
            count * (count - 1),
        );
        let seats: BTreeSet<_> = tournament
            .fixtures()
            .map(|fixture| (fixture.seats, fixture.seed, fixture.setting))
            .collect();
        assert_eq!(seats.len() as u64, tournament.matches);
        assert!(seats.iter().all(|&([a, b], seed, setting)| a != b && seed == 1 && setting == 0));
        let next = tournament.fixture(tournament.matches);
        assert_eq!((next.seed, next.setting), (2, 1));
    }
    let gauntlet = Tournament::new(trio(), vec![Setting::default()], Format::Gauntlet(1));
    assert!(gauntlet.fixtures().all(|fixture| fixture.seats.contains(&0)));
}

#[test]
fn the_results_are_the_same_at_any_job_count_and_rank_the_stronger_first() {
    let tournament = league(trio(), 301);
    let report = fresh(&tournament, 1);
    assert_eq!(json(&report), json(&fresh(&tournament, 7)));
    assert_eq!(
        Vec::from_iter(report.standings.iter().map(|standing| &standing.name)),
        ["strong", "fair", "weak"]
    );
    assert_eq!(
        report
            .standings
            .iter()
            .map(|standing| standing.wins + standing.draws + standing.losses)
            .sum::<u64>(),
        602
    );
    for Standing { wins, draws, losses, win_rate, .. } in report.standings {
        let share = (wins as f64 + draws as f64 / 2.0) / (wins + draws + losses) as f64;
        assert!((win_rate.unwrap().value - share).abs() < 1e-4);
    }
}

#[test]
fn a_run_that_failed_resumes_with_only_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, tournament) = (folder.path().join("výsledky 1.db"), league(trio(), 60));
    let fails = |fixture: &Fixture| {
        if fixture.number == 25 {
            Err("the engine died".into())
        } else {
            Ok(stand_in(&tournament, fixture))
        }
    };
    let error =
        play(&tournament, &mut Store::open(&path).unwrap(), 1, &fails, &|_| {}).unwrap_err();
    assert_eq!(
        error.to_string(),
        "strong against fair on north with seed 5 could not be played: the engine died"
    );
    let (report, played) = run(&tournament, &mut Store::open(&path).unwrap(), 3);
    assert_eq!((json(&report), played), (json(&fresh(&tournament, 1)), 35));
}

#[test]
fn a_changed_bot_plays_again_and_the_others_do_not() {
    let mut store = Store::temporary().unwrap();
    run(&league(trio(), 60), &mut store, 2);
    let mut entrants = trio();
    entrants[0] = entrant("weak", "now the strongest");
    let changed = league(entrants, 60);
    assert_eq!(store.register(&changed).unwrap(), ["weak"]);
    let (report, played) = run(&changed, &mut store, 2);
    assert_eq!((json(&report), played), (json(&fresh(&changed, 1)), 40));
    assert_eq!(run(&league(trio(), 60), &mut store, 2).1, 0);
}

#[test]
fn a_sequential_test_stops_at_the_same_match_at_any_job_count() {
    for (first, verdict) in [("xxxx", Verdict::H1), ("xx", Verdict::H0)] {
        let tournament = league(vec![entrant("new", first), entrant("old", "xxx")], 0)
            .with_sprt(Sprt::default());
        let (report, played) = run(&tournament, &mut Store::temporary().unwrap(), 1);
        assert_eq!((report.verdict(), report.matches), (Some(verdict), played));
        assert!(played < 1000);
        assert_eq!(json(&report), json(&fresh(&tournament, 8)));
    }
}

#[test]
fn a_broken_entry_forfeits_and_its_text_stays_text_in_every_report() {
    let fault = Some("=1+1 <script>\u{1b}[2J\nsecond line".into());
    let broken = Entrant { fault, ..entrant("@<b>\"x\",", "SECRET") };
    let tournament = league(vec![broken, entrant("sound", "SECRET")], 4);
    let mut store = Store::temporary().unwrap();
    let (report, played) = run(&tournament, &mut store, 1);
    assert_eq!((played, report.standings[0].wins, report.standings[1].forfeits), (0, 4, 4));
    let (mut standings, mut matches) = (Vec::new(), Vec::new());
    report.write_csv(&mut standings).unwrap();
    write_matches_csv(&tournament, &store, 4, &mut matches).unwrap();
    let [standings, matches] = [standings, matches].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        [&standings, &matches]
            .iter()
            .all(|csv| csv.contains("\"'@<b>\"\"x\"\",\"") && csv.contains(",'=1+1"))
    );
    let html = report.html().to_string();
    assert!(!html.contains("<script") && !html.contains("<b>") && !html.contains("http"));
    for text in [standings, matches, html, json(&report), report.to_string()] {
        assert!(text.contains("=1+1") && !text.contains("SECRET") && !text.contains('\u{1b}'));
    }
}

#[test]
fn a_file_that_is_not_our_database_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [notes, other] = ["notes.txt", "other.db"].map(|name| folder.path().join(name));
    std::fs::write(&notes, "my notes ".repeat(100)).unwrap();
    rusqlite::Connection::open(&other).unwrap().execute_batch("CREATE TABLE grades (x)").unwrap();
    for (path, cause) in [(notes, "not a database"), (other, "another program")] {
        let before = std::fs::read(&path).unwrap();
        assert!(Store::open(&path).err().unwrap().to_string().contains(cause));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}

#[test]
fn a_database_of_format_1_gives_back_all_that_a_match_needs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy.db");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1.db");
    std::fs::copy(sample, &path).unwrap();
    let store = Store::open(&path).unwrap();
    let stored = store.find("D9B8").unwrap();
    let [_, fair, strong] = trio().try_into().unwrap();
    assert_eq!(
        (stored.entrants, &*stored.setting.map_name, stored.seed, &*stored.version),
        ([fair, strong], "north", 1, "0.1.0")
    );
    assert!(store.find("").unwrap_err().to_string().contains("several"));
    assert!(store.find("zz").unwrap_err().to_string().contains("no match"));
}

#[test]
fn the_reason_for_a_forfeit_is_cut_to_one_short_line() {
    let played = Played::forfeited([Some(&"é".repeat(401)), Some("first\nsecond")]);
    assert_eq!(played.sides.map(|side| side.forfeit.unwrap()), ["é".repeat(400), "first".into()]);
}
