//! `version-1.replay` was written once from the values below, and must always read as them.
//! They use every type, field and variant of the format.

use std::path::Path;

use replay::*;

fn setup() -> Setup {
    let surfaces =
        [Surface::Solid, Surface::Lava, Surface::Water, Surface::JumpPad, Surface::Teleporter];
    let triangles = surfaces
        .map(|surface| Triangle { corners: [[0, 0, 0], [1600, 0, 0], [0, 1600, 0]], surface });
    Setup {
        release: "0.1.0".into(),
        world: "arena".into(),
        map: "yard".into(),
        mode: "ctf".into(),
        seed: u64::MAX,
        tick_millis: 50,
        items: vec![Item {
            kind: "health".into(),
            name: "healthpack".into(),
            atom: "item0".into(),
            at: [1, 2, 3],
        }],
        graph: Graph {
            points: vec![[0, 0, 44], [90, 0, 44]],
            links: vec![Link { from: 0, to: 1, kind: "walk".into() }],
        },
        fixed: triangles.into(),
        movers: vec![triangles[..1].into()],
    }
}

fn players() -> [Player; 1] {
    [Player { name: "Zoë".into(), atom: "bot0".into(), team: Some(1), has_mind: true }]
}

fn source() -> Source {
    Source { path: "zoë.asl".into(), text: "+hurt <- retreat.".into() }
}

fn frame(tick: i32) -> Frame {
    Frame {
        bodies: vec![Body {
            present: true,
            alive: tick % 2 == 0,
            crouched: tick % 3 == 0,
            at: [tick, -tick, 44],
            yaw: 600 * tick,
            pitch: -7,
            health: 100 - tick,
            armor: 50,
            ammo: 12,
            score: -1,
            kills: 2,
            deaths: 3,
            weapon: "flakcannon".into(),
        }],
        projectiles: vec![Projectile { id: 9, owner: Some(0), at: [4, 5, tick] }],
        shots: vec![Shot { owner: 0, from: [1, 1, 1], to: [2, 2, 2] }],
        blasts: vec![Blast { at: [3, 3, 3], radius: 220 }],
        items: vec![600],
        loose_items: vec![LooseItem { kind: "weapon".into(), at: [6, 7, 8] }],
        movers: vec![[0, 0, tick]],
        flags: vec![Flag { team: 1, at: [9, 9, 9] }],
        team_scores: vec![2, 1],
    }
}

fn events() -> Vec<Event> {
    vec![
        Event::Join { seat: 0, name: "Zoë".into() },
        Event::Kill { seat: 0, killer: Some(1), weapon: "rocket".into(), at: [1, 2, 3] },
        Event::Pickup { seat: 0, item: "healthpack".into(), at: [1, 2, 3] },
        Event::Plan { seat: 0, goal: "win".into(), steps: vec!["attack".into()] },
        Event::Failure { seat: 0, message: "no plan".into() },
        Event::Chat { seat: 0, text: "gg".into() },
        Event::Flag { seat: None, team: 1, what: "returned".into() },
        Event::Reload { seat: 0 },
    ]
}

fn changes() -> Vec<Change> {
    let span = Span { file: 0, start: 9, end: 16 };
    let note = Some(NoteId { tick: 0, index: 1 });
    let pairs = vec![("X".to_owned(), "1".to_owned())];
    let words = |word: &str| vec![word.to_owned()];
    let rejection = Rejection {
        plan: Span { end: 5, start: 0, ..span },
        condition: Some(span),
        value: "(1 > 2)".into(),
    };
    let frame = PlanFrame {
        trigger: "+hurt".into(),
        span: Some(span),
        bindings: pairs.clone(),
        choice: note,
    };
    let state = [
        Change::Program(vec![0]),
        Change::Beliefs(vec![("calm".into(), "[source(self)]".into())]),
        Change::IntentionEnded(3),
        Change::Intention(Intention { id: 4, state: "running".into(), frames: vec![frame] }),
        Change::Pending(words("+!roam")),
        Change::Planning(Box::new(Planning {
            state: "executing".into(),
            goal: "win".into(),
            fluents: words("hero_at(1)"),
            steps: words("attack"),
            current: Some(0),
            rules: words("danger(2,1)"),
            last_drop: Some("it died".into()),
            plan: note,
        })),
        Change::Areas(vec![Area { name: "hall".into(), points: vec![0, 1] }]),
        Change::Skill("retreat".into()),
        Change::Players(vec![KnownPlayer { player: 1, last_known: Some([1, 2, 3]) }]),
        Change::Items(vec![KnownItem { item: 0, seen: false, there: true }]),
        Change::Route(vec![[90, 0, 44]]),
        Change::Guesses(vec![Guess { at: [0, 0, 44], percent: 70 }]),
    ];
    let thoughts = [
        Thought::Believed {
            literal: "hurt".into(),
            annotations: "[source(percept)]".into(),
            origin: Origin::Percept,
        },
        Thought::Forgot { literal: "calm".into(), origin: Origin::Own },
        Thought::Forgot { literal: "safe".into(), origin: Origin::Message },
        Thought::Event { trigger: "+hurt".into() },
        Thought::Choice { rejected: vec![rejection], chosen: Some(span), bindings: pairs },
        Thought::Step { span },
        Thought::Action { text: "retreat".into() },
        Thought::Outcome { ok: false, text: "stuck".into() },
        Thought::Failure { message: "it is stuck".into() },
        Thought::Print { text: "help".into() },
        Thought::Plan { goal: "win".into(), steps: words("attack"), fluents: words("hero_at(1)") },
        Thought::Skipped,
        Thought::PlanStep { text: "attack".into() },
        Thought::Dropped { why: "it died".into() },
        Thought::Reflex { why: "it sees an enemy".into() },
    ];
    state
        .into_iter()
        .chain(thoughts.map(|thought| Change::Note(Note { cause: note, thought })))
        .collect()
}

#[test]
fn the_sample_of_version_1_reads_as_it_was_written() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1.replay");
    let replay = Replay::open(&path).unwrap();
    assert!(replay.is_complete());
    assert_eq!((replay.setup(), replay.players()), (&setup(), &players()[..]));
    assert_eq!(replay.source(0, 0).unwrap(), Some(source()));
    assert_eq!(replay.frames(0..1000).unwrap(), (0..103).map(frame).collect::<Vec<_>>());
    assert_eq!(replay.events(0).map(|event| event.unwrap().1).collect::<Vec<_>>(), events());

    let mut history = replay.history(0);
    assert_eq!(history.changes(1).unwrap(), changes());
    let from_keyframe = history.state_after(102).unwrap();
    assert_eq!(from_keyframe, history.state_after(1).unwrap());
    assert_eq!(from_keyframe.beliefs.into_keys().collect::<Vec<_>>(), ["hurt"]);
}
