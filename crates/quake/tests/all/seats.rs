//! Who plays: any mix of seats, teams, late arrivals, and people.

use std::{net::UdpSocket, time::Duration};

use gamebots::{Message, commands};
use quake::Options;
use world::{Event, FlagEvent, Mode, Rules, Seat, Team, World};

use crate::table::{Table, stock};

#[test]
#[ignore = "needs openarena-server"]
fn a_seed_fixes_the_match() {
    let hash = |seed| {
        let mut table = Table::new(
            "aggressor",
            Rules { seed, ..Rules::default() },
            &[Seat::named("a"), stock("dark", 5), stock("liz", 4)],
        );
        for _ in 0..600 {
            table.keep_touring();
            table.send(0, commands::Fight::default());
            table.tick();
        }
        table.world.state_hash()
    };
    assert_eq!(hash(5), hash(5));
    assert_ne!(hash(5), hash(6));
}

#[test]
#[ignore = "needs openarena-server"]
fn players_come_and_go_during_a_match() {
    let mut table = Table::duel("aggressor");
    let told = |table: &Table| {
        table
            .messages()
            .iter()
            .map(Message::to_string)
            .find(|line| line.starts_with("JOIN") || line.starts_with("LEFT"))
    };
    for _ in 0..2 {
        table.join(&Seat::named("late; quit \"\n"));
        table.tick();
        assert!(told(&table).unwrap().starts_with("JOIN {Id aggressor.Player2}"));
        table.run(10);
        assert_eq!(table.scene.players.len(), 3);
        table.world.remove_seat(2);
        table.tick();
        assert!(told(&table).unwrap().starts_with("LEFT"));
        assert_eq!(table.scene.players.len(), 2);
    }
    table.send(0, commands::Disconnect::default());
    table.send(0, commands::Init::default());
    assert!(
        table
            .await_message(2, |message| matches!(message, Message::Spawned(_)).then_some(()))
            .is_some()
    );
}

#[test]
#[ignore = "needs openarena-server"]
fn a_match_can_have_twenty_four_players_and_no_more() {
    let seats: Vec<Seat> = (0..24)
        .map(|seat| if seat % 2 == 0 { Seat::default() } else { stock("grunt", 3) })
        .collect();
    let mut table = Table::new("oa_dm3", Rules::default(), &seats);
    table.run(40);
    assert_eq!(table.scene.players.len(), 24);
    assert_eq!(
        table.world.add_seat(&Seat::default()).unwrap_err().to_string(),
        "the match is full: it has 24 seats"
    );
}

#[test]
#[ignore = "needs openarena-server"]
fn team_deathmatch_counts_for_teams_and_ends_at_the_limit() {
    let rules = Rules { mode: Mode::Tdm, score_limit: Some(3), ..Rules::default() };
    let mut table = Table::new(
        "oa_dm4",
        rules,
        &[Seat::named("idle"), stock("dark", 5), stock("sarge", 4), stock("liz", 4)],
    );
    let teams: Vec<_> = table.scene.players.iter().map(|player| player.team.unwrap()).collect();
    assert_eq!(teams, [Team::Red, Team::Blue, Team::Red, Team::Blue]);
    while !table.world.is_over() {
        table.tick();
    }
    assert_eq!(table.world.team_scores().unwrap().into_iter().max(), Some(3));
    assert!(matches!(table.messages().last(), Some(Message::Finished(_))));
}

#[test]
#[ignore = "needs openarena-server"]
fn a_flag_is_carried_home() {
    let mut table = Table::teams("oa_bases3", Mode::Ctf, &[Seat::named("runner")]);
    let game = table.world.handshake().game.clone();
    let mut events = Vec::new();
    for (base, state) in [(game.blue_base, "Held"), (game.red_base, "Home")] {
        table.send(0, commands::Goto { location: base.unwrap(), ..Default::default() });
        let told = (0..1200).any(|_| {
            table.tick();
            events.extend(table.scene.events.iter().filter(|event| matches!(event, Event::Flag { .. })).cloned());
            table.messages().iter().any(|message| matches!(message, Message::Flag(flag) if flag.team == 1 && flag.state == state))
        });
        assert!(told, "the blue flag is never {state}");
    }
    assert_eq!(
        events,
        [FlagEvent::Taken, FlagEvent::Captured].map(|what| Event::Flag {
            team: Team::Blue,
            what,
            seat: Some(0)
        })
    );
    assert_eq!(table.world.team_scores(), Some([1, 0]));
}

/// The local addresses of a process's UDP sockets, as the kernel writes them.
fn udp_addresses(process: u32) -> Vec<String> {
    let open = std::fs::read_dir(format!("/proc/{process}/fd")).unwrap();
    let open: Vec<String> = open
        .filter_map(|fd| Some(fd.ok()?.path().read_link().ok()?.to_str()?.to_owned()))
        .collect();
    let tables = ["udp", "udp6"]
        .map(|table| std::fs::read_to_string(format!("/proc/net/{table}")).unwrap_or_default())
        .concat();
    let rows = tables.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    rows.filter(|row| open.contains(&format!("socket:[{}]", row[9])))
        .map(|row| row[1].to_owned())
        .collect()
}

#[test]
#[ignore = "needs openarena-server"]
fn the_network_is_off_unless_people_may_join_on_loopback() {
    assert_eq!(udp_addresses(Table::alone("aggressor").world.engine_id()), [""; 0]);

    let port = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let options = Options { port: Some(port), ..Options::default() };
    let mut table = Table::with("aggressor", Rules::default(), &[Seat::named("ours")], &options);
    assert_eq!(udp_addresses(table.world.engine_id()), [format!("0100007F:{port:04X}")]);

    let client = UdpSocket::bind("127.0.0.1:0").unwrap();
    client.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    client.send_to(b"\xff\xff\xff\xffgetinfo", ("127.0.0.1", port)).unwrap();
    table.run(3);
    let mut answer = [0; 1400];
    let length = client.recv(&mut answer).unwrap();
    let answer = String::from_utf8_lossy(&answer[..length]);
    assert!(
        answer.contains("\\mapname\\aggressor") && answer.contains("\\protocol\\71"),
        "{answer}"
    );
}
