//! The text form of messages and commands.

use std::{fmt::Debug, fs};

use gamebots::{
    Command, Dialect, Handshake, HandshakeReader, Kind, Line, Message, Rotation, Vec3, commands,
    messages,
};
use proptest::{prelude::*, test_runner::RngSeed};

fn text_of(line: &impl Line, dialect: Dialect) -> String {
    let mut text = String::new();
    line.write(dialect, &mut text);
    text
}

#[test]
fn commands_are_read_as_leniently_as_by_the_real_server() {
    let expected =
        commands::Move { first_location: Vec3::new(1.0, 200.0, -3.5), ..Default::default() };
    let line = "move {firstlocation 1 2e2 -3.5} {FirstLocation 9,9,9} {FocusTarget }\r\n";
    assert_eq!(Command::parse(line), Ok(expected.into()));
    assert_eq!(Command::parse("QUIT"), Ok(commands::Disconnect::default().into()));
}

#[test]
fn unknown_types_and_attributes_are_kept() {
    for line in [
        "TCH {Id DM-A.Trigger1} {Location 1,2,3}",
        "BEG {Time 1.50} {Weather light rain}",
        "UNKNOWN PLAYER",
    ] {
        assert_eq!(Message::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn a_bad_value_names_its_attribute() {
    let complaint = |line| Command::parse(line).unwrap_err().to_string();
    assert_eq!(
        complaint("MOVE {FirstLocation 1,2}"),
        r#"MOVE's FirstLocation must be three numbers, x,y,z, not "1,2""#
    );
    assert_eq!(complaint("JUMP {Force NaN}"), r#"JUMP's Force must be a number, not "NaN""#);
    assert_eq!(complaint("JUMP {Force 1"), "an attribute has no closing brace");
}

#[test]
fn text_cannot_inject_an_attribute_or_a_command() {
    let chat = commands::Chat { text: "hi} {Global True}\r\nQUIT".into(), ..Default::default() };
    assert_eq!(
        text_of(&Command::from(chat), Dialect::Classic),
        "MESSAGE {Text hi_ _Global True_  QUIT}\r\n"
    );
}

#[test]
fn the_classic_dialect_has_no_extensions() {
    let link = Message::from(messages::NavLink { travel_time: Some(1.0), ..Default::default() });
    assert!(text_of(&link, Dialect::Extended).contains("{TravelTime 1.00}"));
    assert!(!text_of(&link, Dialect::Classic).contains("TravelTime"));
    assert_eq!(text_of(&Message::named("TICK"), Dialect::Classic), "");
}

#[test]
fn fire_modes_have_prefixes() {
    let line = "ITC {InventoryType A} {PickupType B} {ItemCategory Weapon} {PriFireRate 0.16} {SecMaxAmount 8}";
    let message = Message::parse(line).unwrap();
    let Message::ItemType(weapon) = &message else { panic!("{message:?}") };
    assert_eq!((weapon.primary.fire_rate, weapon.secondary.max_amount), (Some(0.16), Some(8)));
    assert_eq!(message.to_string(), line);
}

#[test]
fn a_rotation_faces_the_direction_that_it_was_made_from() {
    let direction = Vec3::new(-1.0, 2.0, -0.5).normalize();
    assert!(Rotation::facing(direction).direction().distance(direction) < 1e-3);
    assert_eq!(Rotation::facing(Vec3::Y).yaw, 16384);
}

/// Fills every attribute of a type, writes the line and reads it back.
fn survives_the_wire<L: Line + PartialEq + Debug>(name: &str, numbers: [f32; 3], text: &str) {
    let mut line = L::named(name);
    let record = line.record_mut();
    let [x, y, z] = numbers;
    for attribute in record.schema().attributes {
        let value = match record.kind_of(attribute.name).unwrap() {
            Kind::Integer => (x.abs() as i32).to_string(),
            Kind::Float => y.to_string(),
            Kind::Boolean => (z > 0.0).to_string(),
            Kind::Vector | Kind::Rotation => format!("{x},{y},{z}"),
            Kind::Id => "DM-Deck17.PathNode111".into(),
            Kind::Text => text.into(),
            Kind::Group => {
                record.set(&format!("{}Speed", attribute.name), &z.to_string()).unwrap();
                continue;
            }
        };
        record.set(attribute.name, &value).unwrap();
    }
    let read = L::parse(&text_of(&line, Dialect::Extended)).unwrap();
    line.round();
    assert_eq!(read, line);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_written_line_reads_back_as_the_rounded_value(numbers in [-1e6_f32..1e6, -9_f32..9.0, -1e4_f32..1e4], text in "(?s).{1,30}") {
        Message::NAMES.iter().for_each(|name| survives_the_wire::<Message>(name, numbers, &text));
        Command::NAMES.iter().for_each(|name| survives_the_wire::<Command>(name, numbers, &text));
    }

    #[test]
    fn numbers_read_as_the_standard_library_reads_them(text in "-?[0-9]{0,12}\\.?[0-9]{0,18}") {
        let read = Message::parse(&format!("BEG {{Time {text}}}")).ok().filter(|_| !text.is_empty());
        let expected = text.parse().ok().filter(|time: &f64| time.abs() <= 1e15);
        prop_assert_eq!(read, expected.map(|time| messages::Begin { time, ..Default::default() }.into()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_recorded_line_parses_whole() {
    let read = |name| fs::read_to_string(format!("../../../shared/cases/gamebots/{name}")).unwrap();
    let (exchange, real, client) = (
        read("pogamut-3.8.1.exchange.txt"),
        read("real.server.txt"),
        read("pogamut-3.8.1.client.txt"),
    );
    for line in client.lines().chain(exchange.lines().filter_map(|line| line.strip_prefix("> "))) {
        let command = Command::parse(line).unwrap();
        assert!(
            !matches!(command, Command::Unknown(_)) && command.record().extra().is_empty(),
            "{line}"
        );
    }
    let mut reader = HandshakeReader::default();
    let mut handshakes: Vec<Handshake> = Vec::new();
    for line in exchange.lines().filter_map(|line| line.strip_prefix("< ")).chain(real.lines()) {
        let message = Message::parse(line).unwrap();
        assert!(
            !matches!(message, Message::Unknown(_)) && message.record().extra().is_empty(),
            "{line}"
        );
        handshakes.extend(reader.push(message));
    }
    let [handshake] = &handshakes[..] else { panic!("one handshake") };
    assert_eq!(handshake.nav.len(), 9);
    assert_eq!(
        handshake.messages().into_iter().find_map(|message| reader.push(message)).as_ref(),
        Some(handshake)
    );
}
