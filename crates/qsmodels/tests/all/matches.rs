//! Planning bots in the arena.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use arena::Arena;
use bot::{Log, Options, PlanningView, Program, Team};
use level::Level;
use planner::{Backend, Launcher, Limits};
use qsmodels::{Domain, PlanAction, PlanningMind, Setup};
use tempfile::TempDir;
use world::{Match, Outcome, Rules, Spectator};

static FOUNDRY: LazyLock<Arc<Level>> =
    LazyLock::new(|| Arc::new(Level::open("DM-Foundry").unwrap()));

/// What was seen of the first bot in a match.
struct Seen {
    outcome: Outcome,
    log: Vec<String>,
    views: Vec<PlanningView>,
}

impl Seen {
    fn all(&self, part: impl Fn(&PlanningView) -> Option<String>) -> BTreeSet<String> {
        self.views.iter().filter_map(part).collect()
    }

    fn steps(&self) -> BTreeSet<String> {
        self.all(|view| Some(view.steps[view.current?].split('(').next()?.into()))
    }

    fn plans_made(&self) -> u32 {
        self.views.last().map_or(0, |view| view.plans_made)
    }

    fn the_only_message(&self) -> &str {
        assert_eq!(self.log.len(), 1, "{:?}", self.log);
        assert!(self.outcome.players[0].standing.pickups > 0, "the bot stood still");
        &self.log[0]
    }
}

struct Watcher<F>(Vec<PlanningView>, F);

impl<F: FnMut(u32, &mut Team)> Spectator for Watcher<F> {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, world::Error> {
        let tick = game.ticks();
        let team: &mut Team = (&mut *game.sides[0].side as &mut dyn Any).downcast_mut().unwrap();
        let view = team.bodies()[0].planning.as_ref();
        let is_new =
            |view: &&PlanningView| self.0.last().is_none_or(|last| last.revision != view.revision);
        self.0.extend(view.filter(is_new).cloned());
        self.1(tick, team);
        Ok(ControlFlow::Continue(()))
    }
}

/// A duel against the shipped bot without its planner.
fn duel_with(mut team: Team, seconds: u32, meddle: impl FnMut(u32, &mut Team)) -> Seen {
    let log = Rc::new(RefCell::new(Vec::new()));
    let sink = log.clone();
    team.log = Log::to(move |_, _, text| sink.borrow_mut().push(text.to_owned()));
    let rules = Rules { ticks: Some(seconds * 20), ..Rules::default() };
    let mut game = Match::new(Box::new(Arena::new(FOUNDRY.clone(), rules).unwrap()), rules);
    let off = Setup { constants: vec![("planner".into(), "off".into())], ..Setup::default() };
    game.add_side(Box::new(team)).unwrap();
    game.add_side(Box::new(
        qsmodels::team(&Domain::open("qsmodels").unwrap(), "reflexes", &off).unwrap(),
    ))
    .unwrap();
    let mut watcher = Watcher(Vec::new(), meddle);
    let outcome = game.play(&mut [&mut watcher]).unwrap();
    Seen { outcome, log: log.take(), views: watcher.0 }
}

fn duel(team: Team, seconds: u32) -> Seen {
    duel_with(team, seconds, |_, _| {})
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn bot_in(folder: &TempDir, setup: &Setup) -> Team {
    qsmodels::team(&Domain::from_files(&[folder.path().join("bot.lp")]).unwrap(), "bot", setup)
        .unwrap()
}

fn duel_of(domain: &str, seconds: u32) -> Seen {
    duel(bot_in(&folder(&[("bot.lp", domain)]), &Setup::default()), seconds)
}

fn agent_duel(files: &[(&str, &str)], seconds: u32) -> Seen {
    let folder = folder(files);
    let program = Program::load(folder.path().join("bot.asl").to_str().unwrap()).unwrap();
    duel(
        program.team(Options::default().with(|| PlanAction::new(Setup::default()))).unwrap(),
        seconds,
    )
}

const SHIPPED: &str = "#include <qsmodels>.\n";

#[test]
fn the_shipped_bot_beats_its_own_reflexes_and_repeats_itself_in_a_child() {
    let child = Setup { backend: Backend::Child(Launcher::this_test()), ..Setup::default() };
    let seen = duel_of(SHIPPED, 300);
    assert_eq!(seen.log, [""; 0]);
    let [planner, reflexes] = [0, 1].map(|seat| seen.outcome.players[seat].standing.score);
    assert!(planner > reflexes, "{planner} to {reflexes}");
    for action in ["move_towards", "pick_health", "pick_armour", "pick_weapon"] {
        assert!(seen.steps().contains(action), "{:?}", seen.steps());
    }
    let senses = seen.views.iter().flat_map(|view| &view.fluents);
    let senses: BTreeSet<_> = senses.filter_map(|atom| atom.split('(').next()).collect();
    assert!(
        ["respawns_in", "route_habit", "item_habit"].iter().all(|sense| senses.contains(sense)),
        "{senses:?}"
    );
    let again = duel(bot_in(&folder(&[("bot.lp", SHIPPED)]), &child), 300);
    assert_eq!(again.outcome.state_hash, seen.outcome.state_hash);
}

#[test]
fn a_plan_arrives_after_its_delay() {
    for delay in [1, 7] {
        let mut ticks_of_thought = 0;
        let files = folder(&[("bot.lp", &format!("{SHIPPED}#const plan_delay = {delay}."))]);
        duel_with(bot_in(&files, &Setup::default()), 1, |_, team| {
            let view = team.bodies()[0].planning.as_ref().unwrap();
            ticks_of_thought += u32::from(view.state == "thinking" && view.plans_made == 0);
        });
        assert_eq!(ticks_of_thought, delay);
    }
}

#[test]
fn emergency_rules_replace_the_plan_at_once() {
    for reaction in ["attack", "elude"] {
        let rules = "#include <situations>.
            wants(tour(A), hero_at(A)) :- area(A). urgency(tour(B),1) :- hero_at(A), area(B), B = (A+3) \\ 10.";
        let rule = format!(
            "reaction((under_attack; face_to_face; seeing_unseen), {reaction}, A, T) :- area(A), step(T)."
        );
        let seen = duel_of(&format!("{rules} {rule}"), 90);
        let states = seen.all(|view| Some(view.state.clone()));
        assert!(states.contains(&format!("executing: plan not valid, {reaction}")), "{states:?}");
        assert!(
            seen.all(|view| view.last_drop.clone())
                .iter()
                .any(|why| why.starts_with("the emergency rule for"))
        );
    }
}

#[test]
fn an_absent_enemy_leads_to_a_move_and_a_new_plan() {
    let seen = duel_of(
        "#include <core>. action(skirmish). ends_with(ambush,skirmish). urgency(ambush,1).",
        40,
    );
    let searching = seen.views.iter().find(|view| view.state.ends_with("search")).unwrap();
    assert_eq!(searching.last_drop.as_deref(), Some("the enemy is not where it was expected"));
    assert!(seen.plans_made() > searching.plans_made);
}

#[test]
fn a_broken_plan_is_repaired_from_what_has_happened() {
    // `fetch` is planned only on spawning, and goes for a bonus that is not there.
    let domain = "#include <repair>. #const areas = 30.
        #external percept(spawned).
        fluent(warm; fed). action(warm_up; fetch; cook). wants(eat,fed). urgency(eat,1).
        causes(warm_up,warm). needs((fetch; cook),warm). causes((fetch; cook),fed). takes(cook,5).
        impossible(fetch) :- not percept(spawned).
        skill((warm_up; cook), wait(1)).
        skill(fetch, pick(power,A)) :- A = #min { B : area(B), not spot(power,B) }.";
    let seen = duel_of(domain, 3);
    let repaired = seen.views.iter().find(|view| view.plans_made == 2).unwrap();
    assert_eq!(repaired.last_drop.as_deref(), Some("the bonus is gone"));
    assert_eq!(repaired.fluents, ["happened(warm_up,0)"]);
    assert_eq!((repaired.steps.join(" "), repaired.current), ("warm_up cook".into(), Some(1)));
}

#[test]
fn a_domain_reads_percepts_and_gives_its_actions_skills() {
    let domain = "#include <core>.
        #external percept(health(100)).
        fluent(boasted). action(boast; nap). causes(boast,boasted). ends_with(show_off,nap).
        needs(nap,boasted). urgency(show_off,1) :- percept(health(100)).
        skill(boast, say(\"fit\")). skill(nap, wait(1)).";
    let seen = duel_of(domain, 3);
    assert_eq!(seen.log, [""; 0]);
    assert!(
        seen.steps().contains("nap")
            && seen.views.last().unwrap().fluents == ["percept(health(100))"]
    );
    let unskilled = duel_of(&domain.replace("skill(nap, wait(1)).", ""), 3);
    assert!(unskilled.log[0].contains("the action `nap` has no skill"));
}

#[test]
fn a_plain_domain_in_the_terms_of_the_thesis_plays() {
    let seen = duel_of(
        "1 { target(A) : initially(ammo_loc(A,_)) } 1 :- initially(ammo_loc(_,_)).
         occurs(move_towards(From,To),0) :- initially(hero_at(From)), target(To).
         occurs(pick_ammo(To),1) :- target(To).
         #minimize { Time : initially(hero_at(From)), target(To), delay_to_reach(From,To,Time) }.",
        40,
    );
    assert_eq!(seen.log, [""; 0]);
    assert!(seen.steps().contains("pick_ammo"), "{:?}", seen.steps());
}

#[test]
fn a_goal_with_no_plan_gives_one_message() {
    let seen = duel_of(
        "#include <core>. fluent(moon). action(do_nothing). wants(fly,moon). urgency(fly,1).",
        20,
    );
    assert!(seen.the_only_message().contains("no plan reaches the goal"));
}

#[test]
fn grounding_that_explodes_gives_one_message() {
    let limits = Limits { memory_mib: 60, ..Limits::default() };
    let setup =
        Setup { backend: Backend::Child(Launcher::this_test()), limits, ..Setup::default() };
    let seen = duel(bot_in(&folder(&[("bot.lp", "n(0). n(X+1) :- n(X).")]), &setup), 20);
    assert!(seen.the_only_message().contains("the solver ran over its memory limit of 60 MiB"));
    assert!(seen.outcome.players[0].stopped.is_some());
}

#[test]
#[cfg(unix)]
fn a_killed_child_gives_one_message_and_is_replaced() {
    let setup = Setup { backend: Backend::Child(Launcher::this_test()), ..Setup::default() };
    let mut children = BTreeSet::new();
    let seen = duel_with(bot_in(&folder(&[("bot.lp", SHIPPED)]), &setup), 40, |tick, team| {
        let child = team.mind_as::<PlanningMind>().unwrap().solver_process();
        children.extend(child);
        if tick == 100 {
            let command = format!("kill -KILL {}", child.unwrap());
            assert!(
                std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success()
            );
        }
    });
    assert!(seen.the_only_message().contains("the solver's process ended"));
    assert_eq!((children.len(), seen.outcome.unrepeatable), (2, true));
}

#[test]
fn a_server_that_vanishes_gives_one_message() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let setup = Setup {
        backend: Backend::Server(listener.local_addr().unwrap().to_string()),
        ..Setup::default()
    };
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let seen = duel(bot_in(&folder(&[("bot.lp", SHIPPED)]), &setup), 30);
    assert!(seen.the_only_message().contains("cannot reach the plan server at 127.0.0.1"));
}

#[test]
fn a_reload_with_a_syntax_error_keeps_the_old_domain() {
    let files = folder(&[("bot.lp", SHIPPED)]);
    let seen = duel_with(bot_in(&files, &Setup::default()), 20, |tick, team| {
        let mut edit = |text: &str| {
            fs::write(files.path().join("bot.lp"), format!("{SHIPPED}{text}")).unwrap();
            team.reload()
        };
        match tick {
            20 => assert!(
                edit("urgency(rest 9).")
                    .unwrap_err()
                    .to_string()
                    .contains("bot.lp:2:14: syntax error")
            ),
            300 => edit("urgency(rest,99).").unwrap(),
            _ => {}
        }
    });
    assert!(seen.steps().contains("pick_weapon"));
    assert_eq!(seen.views.last().unwrap().goal, "rest");
}

#[test]
fn areas_are_named_and_adjusted_in_a_file() {
    let domain = "#include <core>. #const areas = 3. action(go(bridge)). ends_with(cross,go(bridge)).
        urgency(cross,1) :- area_name(A,bridge), corridor(A). skill(go(bridge), move_towards(bridge)).";
    let sample = include_str!("../cases/dmfoundry.areas.toml");
    let play = |areas: &str| {
        duel(
            bot_in(
                &folder(&[("bot.lp", domain), ("dmfoundry.areas.toml", areas)]),
                &Setup::default(),
            ),
            10,
        )
    };
    let seen = play(sample);
    assert_eq!(seen.log, [""; 0]);
    assert_eq!(
        seen.views[0].areas.iter().map(|area| &area.name).collect::<Vec<_>>(),
        ["bridge", "area1", "area2"]
    );
    assert!(seen.steps().contains("go"));
    assert!(
        play(&sample.replace("\"corridor\"", "\"hall\"")).log[0]
            .contains("an area is a `room` or a `corridor`")
    );
}

#[test]
fn an_agent_plans_while_its_other_intentions_run_and_follows_the_steps() {
    let agent = r#"
        { include("$bots/planning/steps.asl") }
        !live. 
        +!live <- .wait(alive); !!meanwhile; .plan(qsmodels, Goal, Plan); .print(Goal); !follow_plan(Plan); .print(done).
        -!live[reason(gone)] <- .print(done).
        +!meanwhile <- .print(meanwhile)."#;
    let seen = agent_duel(&[("bot.asl", agent)], 20);
    assert_eq!(seen.log, ["meanwhile", "collect", "done"]);
    assert!(seen.steps().iter().any(|step| step.starts_with("pick_")));
}

#[test]
fn an_agent_passes_facts_and_hears_why_there_is_no_plan() {
    let domain = "#external goal(lunch). #external price(soup,1..9; pie,1..9).
        1 { occurs(eat(X),0) : price(X,_) } 1. #minimize { P : occurs(eat(X),0), price(X,P) }. #show occurs/2.";
    let agent = r#"
        !live.
        +!live <- !ask("lunch.lp", [price(soup,4), price(pie,2.2)]); !ask("lunch.lp", []); !ask("lunch.lp", [price(tea,1)]).
        +!ask(Domain, Facts) <- .plan(Domain, lunch, Facts, Plan); .print(Plan).
        -!ask(_, _)[reason(Why)] <- .print(Why)."#;
    let seen = agent_duel(&[("bot.asl", agent), ("lunch.lp", domain)], 1);
    assert_eq!(seen.log, ["[eat(pie)]", "no_plan", "unknown_input"]);
}

#[test]
fn an_agent_is_refused_a_ninth_request_in_a_tick_and_a_ninth_domain() {
    let names: Vec<_> = (1..=9).map(|number| format!("d{number}.lp")).collect();
    let log = |start: &str| {
        let agent = format!(
            r#"!live. +!live <- for (.range(N,1,9)) {{ {start} }}.
            +!ask(N) <- .concat("d", N, ".lp", File); .plan(File, any, _).
            -!ask(N)[error_msg(Why)] <- .print(N, ": ", Why)."#
        );
        let domains = names.iter().map(|name| (name.as_str(), "occurs(nap,0)."));
        agent_duel(&domains.chain([("bot.asl", agent.as_str())]).collect::<Vec<_>>(), 1).log
    };
    assert_eq!(log("!!ask(1)"), ["1: the bot has asked for 8 plans in this tick"]);
    assert_eq!(log("!ask(N)"), ["9: a bot plans with at most 8 domains"]);
}

#[test]
fn a_bot_that_travels_looks_for_a_better_plan_only_if_told_to() {
    let plans =
        |seconds| duel_of(&format!("{SHIPPED}#const rethink = {seconds}."), 30).plans_made();
    assert!(plans(1) >= 20 && plans(0) < 15, "{} and {}", plans(1), plans(0));
}

#[test]
fn a_domain_without_actions_gives_one_message() {
    assert!(duel_of("", 20).the_only_message().contains("has no `occurs(Action,Step)`"));
}

#[test]
fn a_setting_past_its_limit_is_refused() {
    let domain = Domain::open("qsmodels").unwrap();
    for (name, most) in [
        ("areas", 64),
        ("conflicts", 1_000_000),
        ("plan_delay", 12_000),
        ("patience", 60),
        ("rethink", 60),
    ] {
        let team = |value: u32| {
            let constants = vec![(name.into(), value.to_string())];
            qsmodels::team(&domain, "bot", &Setup { constants, ..Setup::default() })
        };
        assert!(team(most).is_ok());
        let error = team(most + 1).err().unwrap().to_string();
        assert!(error.contains(name) && error.ends_with(&format!(" to {most}")), "{error}");
    }
}

#[test]
fn a_search_that_runs_out_of_conflicts_gives_one_message() {
    let pigeons = "1 { in(P,1..11) } 1 :- P = 1..12. :- in(P,H), in(Q,H), P < Q. occurs(nap,0).";
    assert!(
        matches!(&duel_of(pigeons, 1).log[..], [only] if only.contains("ran out of conflicts"))
    );
}

#[test]
fn only_the_first_ten_thousand_requests_are_saved() {
    let agent =
        r#"!go. +!go <- for (.range(_,1,8)) { !!ask }. +!ask <- .plan("nap.lp", any, _); !!ask."#;
    let files = folder(&[("bot.asl", agent), ("nap.lp", "#external tired. occurs(nap,0).")]);
    let saved = files.path().join("requests");
    let setup = Setup { save_requests: Some(saved.clone()), ..Setup::default() };
    let program = Program::load(files.path().join("bot.asl").to_str().unwrap()).unwrap();
    let options = Options::default().with(move || PlanAction::new(setup.clone()));
    let seen = duel(program.team(options).unwrap(), 65);
    assert_eq!(seen.log, ["10000 requests are saved; no more are saved"]);
    assert_eq!(fs::read_dir(saved).unwrap().count(), 10_000);
}
