use std::{ops::ControlFlow, sync::Arc};

use arena::Arena;
use bot::{AgentMind, Log, Options, Program};
use level::Level;
use replay::*;
use world::{Match, Rules, Spectator};

/// What the first bot's agent itself holds after each tick.
#[derive(Default)]
struct Truth(Vec<(Vec<String>, Vec<u64>)>);

impl Spectator for Truth {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, world::Error> {
        let mind = team_of(&mut game.sides[0]).unwrap().mind_as::<AgentMind>().unwrap();
        let agent = mind.system().agent(mind.agent_of(0)).unwrap();
        let mut beliefs: Vec<_> = agent.beliefs().map(ToString::to_string).collect();
        let mut intentions: Vec<_> = agent.intentions().map(|intention| intention.id()).collect();
        beliefs.sort();
        intentions.sort();
        self.0.push((beliefs, intentions));
        Ok(ControlFlow::Continue(()))
    }
}

fn program(text: &str) -> Program {
    Program::from_source(diagnostic::Source::new("bot.asl", text)).unwrap()
}

/// Plays a program against three rookies, and checks that the replay has its mind right throughout.
fn record(first: Program, ticks: u32) -> Replay {
    let rules = Rules { ticks: Some(ticks), ..Rules::default() };
    let level = Arc::new(Level::open(level::SHIPPED[0].name).unwrap());
    let mut game = Match::new(Box::new(Arena::new(level, rules).unwrap()), rules);
    let rookie = Program::load("rookie").unwrap();
    for (bot, name) in [(&first, "a"), (&rookie, "b"), (&rookie, "c"), (&rookie, "d")] {
        let mut team =
            bot.team(Options { names: vec![name.into()], ..Options::default() }).unwrap();
        team.log = Log::silent();
        game.add_side(Box::new(team)).unwrap();
    }
    let (mut recorder, mut truth) = (Recorder::new(Vec::new(), Minds::All), Truth::default());
    game.play(&mut [&mut recorder, &mut truth]).unwrap();
    let replay = Replay::from_bytes(std::mem::take(recorder.out())).unwrap();

    let mut history = replay.history(0);
    for (tick, truth) in (0..).zip(truth.0).step_by(3) {
        let state = history.state_after(tick).unwrap();
        let beliefs = state.beliefs.into_iter().map(|(literal, held)| literal + &held.annotations);
        let mut beliefs: Vec<_> = beliefs.collect();
        beliefs.sort();
        assert_eq!((beliefs, state.intentions.into_keys().collect()), truth, "at tick {tick}");
    }
    replay
}

/// The first note that is as wanted, and its causes in a few words each.
fn causes(replay: &Replay, is_wanted: impl Fn(&Thought) -> bool) -> Vec<String> {
    let text = replay.source(0, 0).unwrap().unwrap().text;
    let quote = |span: &Span| &text[span.start as usize..span.end as usize];
    let mut history = replay.history(0);
    let mut next = (0..replay.ticks()).find_map(|tick| {
        Some(history.notes(tick).unwrap().find(|(_, note)| is_wanted(&note.thought))?.0)
    });
    let mut chain = Vec::new();
    while let Some(id) = next {
        let note = history.note(id).unwrap().unwrap();
        chain.push(match &note.thought {
            Thought::Action { text } | Thought::Print { text } => format!("did {text}"),
            Thought::Step { span } => format!("ran {}", quote(span)),
            Thought::Choice { rejected, chosen, .. } => {
                let failed: Vec<_> =
                    rejected.iter().flat_map(|one| one.condition.as_ref().map(quote)).collect();
                format!("chose {:?} after {failed:?}", chosen.as_ref().map(quote))
            }
            Thought::Event { trigger } => trigger.split('[').next().unwrap().into(),
            Thought::Believed { literal, origin, .. } => format!("{origin:?} {literal}"),
            Thought::Failure { .. } => "failed".into(),
            other => format!("{other:?}"),
        });
        next = note.cause;
    }
    chain
}

#[test]
fn the_recorded_mind_is_the_agents_own_at_every_tick() {
    record(Program::load("rookie").unwrap(), 1200);
    record(
        program(
            "seen[a]. +location(P,X,_,_) <- -+at(P,X); +seen[b,P]; -seen[b]. +died <- .abolish(at(_,_)).",
        ),
        400,
    );
}

#[test]
fn an_action_leads_back_to_its_percept() {
    let bot = program(
        "+spawned <- +ready. +ready : health(H) & H < 5 <- retreat. +ready : alive <- jump.",
    );
    assert_eq!(
        causes(&record(bot, 10), |thought| matches!(thought, Thought::Action { .. })),
        [
            "did jump",
            "ran jump",
            r#"chose Some("+ready : alive") after ["H < 5"]"#,
            "+ready",
            "Own ready",
            "ran +ready",
            r#"chose Some("+spawned") after []"#,
            "+spawned",
            "Percept spawned",
        ]
    );
}

#[test]
fn a_false_condition_has_the_values_that_first_led_to_it() {
    let bot = program(
        "n(1). n(2). odd(1). odd(2). far(X) :- n(Y) & Y > X. !go(7).
         +!go(A) : n(N) & N > A.
         +!go(_) : n(N) & not odd(N).
         +!go(_) : n(N) & N > 1 & even(N).
         +!go(A) : n(N) & far(N + A).
         +!go(A) : A < 0.
         +!go(_).",
    );
    let replay = record(bot, 2);
    let mut history = replay.history(0);
    let values = history.notes(0).unwrap().find_map(|(_, note)| match &note.thought {
        Thought::Choice { rejected, .. } => Some(rejected.iter().map(|one| one.value.clone())),
        _ => None,
    });
    let values: Vec<_> = values.unwrap().collect();
    assert_eq!(values[..3], ["(1 > 7)", "not (odd(1))", "even(2)"]);
    assert!(values[3].starts_with("far(") && values[4] == "(7 < 0)", "{values:?}");
}

#[test]
fn a_recovery_leads_back_to_the_plans_that_did_not_apply() {
    let replay =
        record(program(r#"!win. +!win : lucky <- jump. -!win <- .print("alas"); .fail."#), 5);
    assert_eq!(
        causes(&replay, |thought| matches!(thought, Thought::Print { .. })),
        [
            "did alas",
            r#"ran .print("alas")"#,
            r#"chose Some("-!win") after []"#,
            "-!win",
            "failed",
            r#"chose None after ["lucky"]"#,
            "+!win",
        ]
    );
    let failures =
        replay.events(0).filter(|event| matches!(event, Ok((_, Event::Failure { seat: 0, .. }))));
    assert_eq!(failures.count(), 1);
}

#[test]
fn an_endless_loop_is_recorded_in_part_and_its_beliefs_stay_right() {
    let replay = record(program("n(0). !spin. +!spin : n(N) <- -+n(N+1); !spin."), 20);
    let mut history = replay.history(0);
    assert!(history.changes(10).unwrap().len() < 1100);
    assert_eq!(history.notes(10).unwrap().last().unwrap().1.thought, Thought::Skipped);
    let mut notes = history.notes(10).unwrap();
    let (last_line, _) =
        notes.rfind(|(_, note)| matches!(note.thought, Thought::Step { .. })).unwrap();
    assert!((490..500).contains(&last_line.index), "{last_line:?}");
}

#[test]
fn a_huge_term_is_cut_short() {
    let replay = record(program("!go. +!go <- .findall(N, .range(N,1,900), L); .print(L)."), 20);
    let printed = &causes(&replay, |thought| matches!(thought, Thought::Print { .. }))[0];
    assert!(printed.len() < 1010 && printed.ends_with('…'));
}

#[test]
fn fifty_plans_events_and_intentions_are_recorded_in_a_tick() {
    let longest = |text: &str, length: fn(&[Change]) -> usize| {
        let replay = record(program(text), 6);
        let mut history = replay.history(0);
        (0..6).map(|tick| length(history.changes(tick).unwrap())).max().unwrap()
    };
    let longest_list = |changes: &[Change]| {
        let lengths = changes.iter().map(|change| match change {
            Change::Intention(intention) => intention.frames.len(),
            Change::Pending(events) => events.len(),
            _ => 0,
        });
        lengths.max().unwrap_or(0)
    };
    let deep = "!down(80). +!down(0) <- .wait(9000). +!down(N) <- !down(N-1); jump.";
    assert_eq!(longest(deep, longest_list), 50);
    let busy =
        "!go. @go[atomic] +!go <- for (.range(_,1,80)) { !!nap }; while (true) { X = 1 }. +!nap.";
    assert_eq!(longest(busy, longest_list), 50);
    let crowd =
        "!go. +!go <- .wait(50); for (.range(_,1,80)) { !!nap }; .wait(50). +!nap <- .wait(9000).";
    let moved = |changes: &[Change]| {
        changes.iter().filter(|change| matches!(change, Change::Intention(_))).count()
    };
    assert_eq!(longest(crowd, moved), 50);
}
