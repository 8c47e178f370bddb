//! Being hurt, dying, and the score.

use gamebots::{
    Id, Text, Vec3,
    messages::{Damaged, Died, Hit, Killed},
};
use world::{Event, Mode, SeatId};

use crate::{
    Arena,
    catalogue::{Harm, SUICIDE},
    player::Presence,
    settings::Authority,
};

const MASS: f32 = 100.0;
/// The share of knock-back that a player gets from its own shot.
const OWN_KNOCK: f32 = 0.6;
const PAWN: Id = Id::from_static("XGame.xPawn");

/// One instance of damage.
pub(crate) struct Blow {
    attacker: Option<SeatId>,
    harm: &'static Harm,
    damage: f32,
    /// The unit vector along which it travels.
    direction: Vec3,
    momentum: f32,
}

impl Blow {
    pub fn by(
        attacker: SeatId,
        harm: &'static Harm,
        damage: f32,
        direction: Vec3,
        momentum: f32,
    ) -> Blow {
        Blow { attacker: Some(attacker), harm, damage, direction, momentum }
    }

    pub fn of_world(harm: &'static Harm, damage: f32) -> Blow {
        Blow { attacker: None, harm, damage, direction: Vec3::ZERO, momentum: 0.0 }
    }
}

impl Arena {
    pub(crate) fn hurt(&mut self, victim: SeatId, blow: &Blow) {
        let enemy = blow.attacker.filter(|&attacker| attacker != victim);
        let player = &self.players[victim];
        let friendly_fire =
            enemy.is_some_and(|attacker| self.players[attacker].is_teammate_of(player));
        if !player.is_alive() || player.settings.invulnerable || friendly_fire {
            return;
        }
        // Rounding by chance keeps a handicap exact on weak bullets too.
        let mut damage = (blow.damage + self.dice.fraction()) as i32;
        let player = &mut self.players[victim];
        if blow.momentum > 0.0 {
            let share = if enemy.is_some() { 1.0 } else { OWN_KNOCK };
            player.life.body.knock(blow.direction * (blow.momentum * share / MASS));
        }
        if damage == 0 {
            return;
        }
        if blow.harm.weapon.is_some() {
            damage = player.block(damage, blow.direction);
            damage = player.life.armour.absorb(damage);
        }
        player.life.health -= damage;
        self.report_damage(victim, enemy, blow, damage);
        if self.players[victim].life.health <= 0 {
            self.kill(victim, blow.attacker, blow.harm);
        }
    }

    fn report_damage(&mut self, victim: SeatId, enemy: Option<SeatId>, blow: &Blow, damage: i32) {
        let harm = blow.harm;
        let seen = blow
            .attacker
            .filter(|&attacker| attacker == victim || self.sees_player(victim, attacker));
        let instigator = seen.map(|attacker| self.players[attacker].id.clone());
        self.players[victim].tell(Damaged {
            damage,
            damage_type: harm.class.clone(),
            flaming: harm.flaming,
            caused_by_world: blow.attacker.is_none(),
            direct_damage: harm.weapon.is_some(),
            bullet_hit: harm.bullet,
            instigator,
            ..Damaged::default()
        });
        if let Some(attacker) = enemy {
            let hit = Hit {
                victim: self.players[victim].id.clone(),
                damage,
                damage_type: harm.class.clone(),
                weapon_name: harm.weapon.map_or(Id::NONE, |weapon| weapon.spec().class.clone()),
                flaming: harm.flaming,
                direct_damage: true,
                bullet_hit: harm.bullet,
                ..Hit::default()
            };
            self.players[attacker].tell(hit);
        }
        self.chronicle.note(|| Event::Damage { victim, attacker: blow.attacker, amount: damage });
    }

    /// Ends a living player's life. The killer is `None` for the map.
    pub(crate) fn kill(&mut self, victim: SeatId, killer: Option<SeatId>, harm: &'static Harm) {
        self.score_death(victim, killer);
        self.announce_death(victim, killer, harm);
        self.drop_weapon(victim, self.players[victim].location(), 0);
        self.remove_body(victim);
    }

    /// Ends a life on request, if there is one. It costs a point only if the bot itself asks.
    pub(crate) fn give_up(&mut self, seat: SeatId, authority: Authority) {
        if !self.players[seat].is_alive() {
            return;
        }
        if authority == Authority::Bot {
            self.kill(seat, Some(seat), &SUICIDE);
        } else {
            self.announce_death(seat, None, &SUICIDE);
            self.remove_body(seat);
        }
    }

    pub(crate) fn remove_body(&mut self, seat: SeatId) {
        self.drop_flag(seat);
        self.players.iter_mut().for_each(|player| player.life.view.forget(seat));
        let player = &mut self.players[seat];
        player.presence = Presence::Dead;
        player.wants_to_spawn = !player.settings.manual_spawn;
        player.stuck.tick(player.location(), false);
    }

    pub(crate) fn score_death(&mut self, victim: SeatId, killer: Option<SeatId>) {
        self.players[victim].standing.deaths += 1;
        let (scorer, points) = match killer.filter(|&killer| killer != victim) {
            Some(killer) => {
                self.players[killer].standing.kills += 1;
                self.players[killer].gain_adrenaline(if self.rules.mode == Mode::Ctf {
                    2.0
                } else {
                    5.0
                });
                (killer, 1)
            }
            None => {
                self.players[victim].standing.suicides += 1;
                (victim, -1)
            }
        };
        self.players[scorer].standing.score += points;
        if let (Mode::Tdm, Some(team)) = (self.rules.mode, self.players[scorer].team()) {
            self.team_scores[team as usize] += points;
        }
    }

    fn announce_death(&mut self, victim: SeatId, killer: Option<SeatId>, harm: &'static Harm) {
        let killer_id = killer.map_or(Id::NONE, |killer| self.players[killer].id.clone());
        let (victim_id, location) =
            (self.players[victim].id.clone(), self.players[victim].location());
        let death_string = Text::new_static(harm.obituary);
        let (caused_by_world, direct_damage) = (killer.is_none(), harm.weapon.is_some());
        self.players[victim].tell(Died {
            killer: killer_id.clone(),
            damage_type: harm.class.clone(),
            death_string: death_string.clone(),
            flaming: harm.flaming,
            caused_by_world,
            direct_damage,
            bullet_hit: harm.bullet,
            ..Died::default()
        });
        let news =
            Killed { victim: victim_id, killed_pawn: PAWN, killer: killer_id, ..Killed::default() };
        for seat in 0..self.players.len() {
            if seat == victim || !self.players[seat].is_playing() {
                continue;
            }
            let mut news = news.clone();
            if self.sees_player(seat, victim) {
                news.damage_type = Some(harm.class.clone());
                news.death_string = Some(death_string.clone());
                (news.flaming, news.bullet_hit) = (Some(harm.flaming), Some(harm.bullet));
                (news.caused_by_world, news.direct_damage) =
                    (Some(caused_by_world), Some(direct_damage));
                news.vehicle_hit = Some(false);
            }
            self.players[seat].tell(news);
        }
        self.chronicle.note(|| Event::Kill {
            victim,
            killer,
            damage_type: harm.class.clone(),
            location,
        });
    }
}
