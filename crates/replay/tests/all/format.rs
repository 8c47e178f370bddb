use proptest::{prelude::*, test_runner::RngSeed};
use replay::*;

fn writer() -> Writer {
    Writer::new(&Setup { map: "yard".into(), tick_millis: 50, ..Setup::default() }).unwrap()
}

fn believed(literal: String) -> Change {
    let thought = Thought::Believed { literal, annotations: String::new(), origin: Origin::Own };
    Change::Note(Note { cause: None, thought })
}

fn forgot(literal: String) -> Change {
    Change::Note(Note { cause: None, thought: Thought::Forgot { literal, origin: Origin::Own } })
}

/// A runner who counts the ticks, and says so at every seventh.
fn tick(number: i32) -> Tick {
    let body = Body { at: [number * 20, 0, 44], health: 100, ..Body::default() };
    let chat = Event::Chat { seat: 0, text: number.to_string() };
    Tick {
        frame: Frame { bodies: vec![body], ..Frame::default() },
        events: (number % 7 == 0).then_some(chat).into_iter().collect(),
        minds: vec![(
            0,
            vec![forgot(format!("at({})", number - 1)), believed(format!("at({number})"))],
        )],
    }
}

fn recorded(ticks: i32) -> Vec<u8> {
    let mut writer = writer();
    (0..ticks).for_each(|number| writer.push(tick(number)).unwrap());
    writer.finish().unwrap();
    writer.take_bytes()
}

fn beliefs(replay: &Replay, tick: u32) -> Vec<String> {
    replay.history(0).state_after(tick).unwrap().beliefs.into_keys().collect()
}

#[test]
fn any_tick_can_be_read_without_those_before() {
    let replay = Replay::from_bytes(recorded(350)).unwrap();
    assert_eq!((replay.ticks(), replay.is_complete()), (350, true));
    for number in [349, 0, 99, 100, 101, 250] {
        assert_eq!(replay.frames(number..number + 1).unwrap(), [tick(number as i32).frame]);
        assert_eq!(beliefs(&replay, number), [format!("at({number})")]);
    }
    assert_eq!(replay.frames(348..1000).unwrap().len(), 2);
    let later: Vec<u32> = replay.events(330).map(|event| event.unwrap().0).collect();
    assert_eq!(later, [336, 343]);
}

#[test]
fn a_mind_can_be_read_in_the_middle_of_a_tick() {
    let replay = Replay::from_bytes(recorded(10)).unwrap();
    assert!(replay.history(0).state_at(NoteId { tick: 5, index: 0 }).unwrap().beliefs.is_empty());
}

#[test]
fn a_file_that_is_cut_anywhere_opens_up_to_the_cut() {
    let whole = recorded(250);
    let mut lengths = Vec::new();
    for cut in 0..whole.len() {
        match Replay::from_bytes(whole[..cut].to_vec()) {
            Ok(replay) => {
                assert!(!replay.is_complete());
                if lengths.last() != Some(&replay.ticks()) && replay.ticks() > 0 {
                    let last = replay.ticks() - 1;
                    assert_eq!(beliefs(&replay, last), [format!("at({last})")]);
                    lengths.push(replay.ticks());
                }
            }
            Err(error) => assert!(cut < 100, "cut at {cut}: {error}"),
        }
    }
    assert_eq!(lengths, [100, 200, 250]);
}

#[test]
fn a_change_to_any_byte_is_reported_on_opening() {
    let whole = recorded(120);
    for place in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        let message = Replay::from_bytes(damaged).err().expect("an error").to_string();
        let cause = match place {
            0..12 => "not a fraglog replay",
            12..16 => "update fraglog",
            _ => "damaged in the block at byte",
        };
        assert!(message.contains(cause), "byte {place}: {message}");
    }
}

#[test]
fn a_replay_can_follow_its_writer_tick_by_tick() {
    let mut writer = writer();
    let mut live = Replay::from_bytes(writer.take_bytes()).unwrap();
    for number in 0..205 {
        writer.push(tick(number)).unwrap();
        live.extend(&writer.take_bytes(), &writer.preview().unwrap()).unwrap();
        assert_eq!(live.ticks(), number as u32 + 1);
        assert_eq!(beliefs(&live, number as u32), [format!("at({number})")]);
    }
    assert_eq!(live.events(0).count(), 30);
}

#[test]
fn a_large_and_steady_belief_base_is_not_stored_over_and_over() {
    let size = |ticks| {
        let mut writer = writer();
        let facts = (0..20_000u32)
            .map(|fact| believed(format!("fact({})", fact.wrapping_mul(2_654_435_761))));
        writer.push(Tick { minds: vec![(0, facts.collect())], ..Tick::default() }).unwrap();
        (1..ticks).for_each(|number| writer.push(tick(number)).unwrap());
        let bytes = writer.take_bytes();
        assert_eq!(
            beliefs(&Replay::from_bytes(bytes.clone()).unwrap(), ticks as u32 - 1).len(),
            20_001
        );
        bytes.len()
    };
    assert!(size(3000) < size(200) * 5 / 4);
}

#[test]
fn a_source_past_the_limit_is_refused() {
    let source = Source { path: "a.asl".into(), text: " ".repeat(MAX_BLOCK_BYTES) };
    assert!(writer().add_source(0, &source).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn a_file_past_the_limit_is_refused_without_being_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, recorded(1)).unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(Replay::open(file.path()).err().unwrap().to_string().contains("2 GiB"));
}

fn any_frame() -> impl Strategy<Value = Frame> {
    let body = any::<(Point, i32, bool)>().prop_map(|(at, yaw, alive)| Body {
        at,
        yaw,
        alive,
        health: yaw / 3,
        ..Body::default()
    });
    let projectile = any::<(i32, Point)>().prop_map(|(id, at)| Projectile { id, owner: None, at });
    let list = prop::collection::vec;
    (
        list(body, 0..4),
        prop::collection::vec(projectile, 0..4),
        any::<Vec<i32>>(),
        any::<[Point; 2]>(),
    )
        .prop_map(|(bodies, projectiles, items, movers)| Frame {
            bodies,
            projectiles,
            items,
            movers: movers.into(),
            ..Frame::default()
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_frames_come_back_as_they_were(frames in prop::collection::vec(any_frame(), 1..130)) {
        let mut writer = writer();
        for frame in frames.clone() {
            writer.push(Tick { frame, ..Tick::default() }).unwrap();
        }
        writer.finish().unwrap();
        prop_assert_eq!(Replay::from_bytes(writer.take_bytes()).unwrap().frames(0..130).unwrap(), frames);
    }
}
