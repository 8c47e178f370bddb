//! Standings and scenes, pieced together from what the bots are told.

use gamebots::{Handshake, Id, Message, Text};
use world::{Event, ItemView, PlayerView, Scene, SeatId, Standing, StateHasher, Team};

/// Players who come and go for days must not fill the memory.
const MAX_PLAYERS: usize = 256;

#[derive(Default)]
struct Player {
    view: PlayerView,
    standing: Standing,
}

/// Our bots have the first seats; other players follow as they become known.
pub(super) struct Tally {
    players: Vec<Player>,
    ours: usize,
    items: Vec<Id>,
    taken: Vec<bool>,
    /// `None` until someone asks for scenes.
    events: Option<Vec<Event>>,
    pub team_scores: Option<[i32; 2]>,
    hasher: StateHasher,
    servers_hash: Option<u64>,
}

impl Tally {
    pub fn new(ours: usize, handshake: &Handshake) -> Tally {
        let mut tally = Tally {
            players: (0..ours).map(|_| Player::default()).collect(),
            ours,
            items: handshake.items.iter().map(|item| item.id.clone()).collect(),
            taken: vec![false; handshake.items.len()],
            events: None,
            team_scores: None,
            hasher: StateHasher::default(),
            servers_hash: None,
        };
        for player in &handshake.players {
            tally.note(0, &player.clone().into());
        }
        tally
    }

    pub fn name(&mut self, seat: SeatId, name: Text) {
        self.players[seat].view.name = name;
    }

    fn seat_of(&self, id: &Id) -> Option<SeatId> {
        let id = id.object()?;
        self.players.iter().position(|player| player.view.id == *id)
    }

    fn player(&mut self, id: &Id) -> Option<&mut Player> {
        if self.seat_of(id.object()?).is_none() && self.players.len() < MAX_PLAYERS {
            let view =
                PlayerView { id: id.clone(), name: id.as_str().into(), ..Default::default() };
            self.players.push(Player { view, ..Default::default() });
        }
        let seat = self.seat_of(id)?;
        Some(&mut self.players[seat])
    }

    /// Counts a message to the bot in `seat`.
    pub fn note(&mut self, seat: SeatId, message: &Message) -> Option<()> {
        match message {
            Message::Inited(inited) => {
                // Another bot of ours may have heard of this one first.
                if let Some(double) =
                    self.seat_of(&inited.bot_id).filter(|&double| double >= self.ours)
                {
                    self.players.remove(double);
                }
                self.players[seat].view.id = inited.bot_id.clone();
            }
            Message::Myself(myself) => {
                self.hasher.add_vector(myself.location);
                let view = &mut self.players[seat].view;
                (view.alive, view.team) = (true, Team::from_number(myself.team));
                (view.location, view.rotation, view.velocity) =
                    (myself.location, myself.rotation, myself.velocity);
                (view.health, view.armor, view.adrenaline) =
                    (myself.health, myself.armor, myself.adrenaline);
                (view.ammo, view.firing, view.crouched) =
                    (myself.primary_ammo, myself.shooting, myself.crouched);
            }
            Message::WeaponChanged(weapon) => self.players[seat].view.weapon = weapon.class.clone(),
            Message::Player(seen) => {
                let view = &mut self.player(&seen.id)?.view;
                (view.name, view.team) = (seen.name.clone(), Team::from_number(seen.team));
                (view.location, view.rotation, view.alive) = (seen.location?, seen.rotation?, true);
            }
            Message::Joined(joined) => self.player(&joined.id)?.view.name = joined.name.clone(),
            Message::PlayerScore(score) => self.player(&score.id)?.standing.score = score.score,
            Message::TeamScore(score) => {
                self.team_scores.get_or_insert_default()[Team::from_number(score.team)? as usize] =
                    score.score
            }
            Message::Died(died) => self.count_death(seat, &died.killer, died.damage_type.clone()),
            // Each bot hears of every other death, so one of them counts for all.
            Message::Killed(killed) if seat == 0 => {
                self.player(&killed.victim)?;
                let victim = self.seat_of(&killed.victim).filter(|&victim| victim >= self.ours)?;
                self.count_death(
                    victim,
                    &killed.killer,
                    killed.damage_type.clone().unwrap_or_default(),
                );
            }
            Message::PickedUp(item) => {
                let listed = self.items.iter().position(|id| *id == item.id);
                listed.into_iter().for_each(|index| self.taken[index] = true);
                if listed.is_some() || item.dropped {
                    self.players[seat].standing.pickups += 1;
                    self.events.as_mut()?.push(Event::Pickup {
                        seat,
                        class: item.class.clone(),
                        location: item.location,
                    });
                }
            }
            Message::Item(item) if self.events.is_some() => {
                self.taken[self.items.iter().position(|id| *id == item.id)?] = false
            }
            Message::Standing(told) => {
                let player = self.player(&told.id)?;
                (player.view.name, player.view.team) =
                    (told.name.clone(), Team::from_number(told.team));
                let [kills, deaths, suicides, pickups] =
                    [told.kills, told.deaths, told.suicides, told.pickups].map(i32::unsigned_abs);
                let (score, stuck_seconds) = (told.score, told.stuck_seconds);
                player.standing = Standing {
                    score,
                    kills,
                    deaths,
                    suicides,
                    pickups,
                    stuck_seconds,
                    ..Default::default()
                };
            }
            Message::Summary(summary) => {
                self.servers_hash = u64::from_str_radix(&summary.state_hash, 16).ok();
                self.team_scores = Some([summary.red_score?, summary.blue_score?]);
            }
            _ => {}
        }
        Some(())
    }

    fn count_death(&mut self, victim: SeatId, killer: &Id, damage_type: Id) {
        self.player(killer);
        let killer = self.seat_of(killer);
        match killer.filter(|&killer| killer != victim) {
            Some(killer) => self.players[killer].standing.kills += 1,
            None => self.players[victim].standing.suicides += 1,
        }
        let dead = &mut self.players[victim];
        dead.standing.deaths += 1;
        dead.view.alive = false;
        if let Some(events) = &mut self.events {
            events.push(Event::Kill { victim, killer, damage_type, location: dead.view.location });
        }
    }

    pub fn standings(&self) -> Vec<Option<Standing>> {
        let standing = |player: &Player| Standing {
            name: player.view.name.to_string(),
            team: player.view.team,
            ..player.standing
        };
        self.players.iter().map(standing).map(Some).collect()
    }

    pub fn scene(&mut self, scene: &mut Scene) {
        let view = |(seat, player): (SeatId, &Player)| PlayerView {
            seat,
            score: player.standing.score,
            deaths: player.standing.deaths,
            ..player.view.clone()
        };
        scene.players = self.players.iter().enumerate().map(view).collect();
        scene.items =
            self.taken.iter().map(|&taken| ItemView { spawned: !taken, back_at: None }).collect();
        scene.team_scores = self.team_scores;
        scene.events = self.events.replace(Vec::new()).unwrap_or_default();
    }

    /// The server's own digest, or else one of where our bots have been.
    pub fn state_hash(&self) -> u64 {
        self.servers_hash.unwrap_or(self.hasher.finish())
    }
}
