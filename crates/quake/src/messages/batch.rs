//! The synchronous batch: the bot's own body and all that it sees.

use gamebots::{Id, Message, Vec3, messages as gb, ut};
use world::{Mode, Team};

use super::{Bulletin, Reporter};
use crate::{
    catalog,
    level::Level,
    roster::Member,
    units::{to_rotation, to_team, to_unreal},
    wire::{self, View},
};

const BATCHES_PER_SCOREBOARD: u32 = 5;

impl Reporter {
    pub(super) fn report_batch(
        &mut self,
        view: &View,
        me: &Member,
        bulletin: &Bulletin,
        out: &mut Vec<Message>,
    ) {
        let Bulletin { level, roster, time, .. } = *bulletin;
        out.push(gb::Begin { time, ..Default::default() }.into());
        if self.batches.is_multiple_of(BATCHES_PER_SCOREBOARD) {
            report_scores(bulletin, out);
        }
        self.batches += 1;
        out.push(self.myself(&view.me, me).into());
        out.extend(
            view.players
                .iter()
                .filter_map(|seen| Some(player(seen, roster.by_client(seen.client)?).into())),
        );

        let spots =
            || view.spots.iter().filter_map(|seen| Some((level.item(seen.spot)?, seen.stocked)));
        let stocked = spots().filter(|(_, stocked)| *stocked);
        out.extend(
            stocked.map(|(item, _)| {
                gb::Item { visible: true, nav_point: None, ..item.clone() }.into()
            }),
        );
        out.extend(view.dropped.iter().filter_map(|dropped| dropped_item(dropped, level)));
        out.extend(view.missiles.iter().filter_map(|missile| projectile(missile, view, level)));
        out.extend(spots().map(|(item, stocked)| {
            let id = item.nav_point.clone().unwrap_or_default();
            gb::NavPoint { id, visible: true, item_spawned: Some(stocked), ..Default::default() }
                .into()
        }));
        out.extend(
            Team::BOTH
                .into_iter()
                .zip(&view.flags)
                .map(|(team, seen)| flag(team, seen, bulletin).into()),
        );
        out.extend(self.queries.rays());
        out.push(gb::End { time, ..Default::default() }.into());
    }

    fn myself(&self, body: &wire::Player, me: &Member) -> gb::Myself {
        let (figure, weapon) = (body.figure, catalog::weapon(body.figure.weapon));
        let ammo = weapon.map_or(0, |weapon| weapon.ammo(&body.ammo));
        let location = to_unreal(figure.origin);
        gb::Myself {
            id: me.self_id.clone(),
            bot_id: me.id.clone(),
            location,
            rotation: to_rotation(figure.view),
            velocity: to_unreal(figure.velocity),
            name: me.name.clone(),
            team: Team::number(to_team(figure.team)),
            health: body.health,
            weapon: weapon.map_or(Id::NONE, |weapon| weapon.inventory_id.clone()),
            shooting: figure.firing,
            armor: body.armour,
            crouched: figure.crouched,
            walking: self.walking,
            floor_location: location - Vec3::Z * ut::HALF_HEIGHT,
            floor_normal: Vec3::Z,
            double_damage_until: f64::from((body.quad_until - wire::PLAY_STARTS_MS).max(0))
                / 1000.0,
            primary_ammo: ammo,
            secondary_ammo: ammo,
            ..Default::default()
        }
    }
}

fn report_scores(bulletin: &Bulletin, out: &mut Vec<Message>) {
    for Member { id, standing, .. } in bulletin.roster.present() {
        let (score, deaths) = (standing.score, standing.deaths as i32);
        out.push(gb::PlayerScore { id: id.clone(), score, deaths, ..Default::default() }.into());
    }
    for (team, score) in (0..).zip(bulletin.team_scores).filter(|_| bulletin.level.mode != Mode::Dm)
    {
        out.push(
            gb::TeamScore { id: format!("{team}").into(), team, score, ..Default::default() }
                .into(),
        );
    }
}

fn player(seen: &wire::Figure, member: &Member) -> gb::Player {
    gb::Player {
        id: member.id.clone(),
        name: member.name.clone(),
        team: Team::number(to_team(seen.team)),
        location: Some(to_unreal(seen.origin)),
        velocity: Some(to_unreal(seen.velocity)),
        rotation: Some(to_rotation(seen.view)),
        crouched: Some(seen.crouched),
        weapon: Some(catalog::weapon_class(seen.weapon)),
        firing: Some(seen.firing.into()),
        ..Default::default()
    }
}

fn dropped_item(dropped: &wire::Dropped, level: &Level) -> Option<Message> {
    let kind = catalog::pickup(dropped.kind)?;
    Some(Message::from(gb::Item {
        id: level.dropped_id(kind, dropped.entity),
        location: to_unreal(dropped.origin),
        amount: kind.amount,
        visible: true,
        dropped: true,
        class: kind.class.clone(),
        ..Default::default()
    }))
}

fn projectile(missile: &wire::Missile, view: &View, level: &Level) -> Option<Message> {
    let weapon = catalog::weapon(missile.weapon)?;
    let (location, velocity) = (to_unreal(missile.origin), to_unreal(missile.velocity));
    let shooter =
        view.players.iter().chain([&view.me.figure]).find(|seen| seen.client == missile.owner);
    Some(Message::from(gb::Projectile {
        id: format!("{}.ProID{}", level.name(), missile.entity).into(),
        impact_time: location.distance(to_unreal(view.me.figure.origin))
            / velocity.length().max(1.0),
        direction: velocity.normalize_or_zero(),
        speed: velocity.length(),
        velocity,
        location,
        // GameBots would give away where a hidden shooter is.
        origin: shooter.map_or(location, |shooter| to_unreal(shooter.origin)),
        damage_radius: weapon.splash,
        class: weapon.projectile.clone(),
        ..Default::default()
    }))
}

fn flag(team: Team, flag: &wire::FlagInView, bulletin: &Bulletin) -> gb::Flag {
    let state = match (flag.home, flag.held) {
        (true, _) => "Home",
        (_, true) => "Held",
        _ => "Dropped",
    };
    gb::Flag {
        id: bulletin.level.flag_id(team),
        team: team as i32,
        state: Id::from_static(state),
        visible: flag.seen.is_some(),
        location: flag.seen.map(|seen| to_unreal(seen.origin)),
        holder: flag.seen.map(|seen| bulletin.roster.id_of(seen.carrier)),
        ..Default::default()
    }
}
