//! The reactive layer: it remembers nothing, always does the fighting, and has the legs too
//! whenever there is no plan.

use bot::{Body, Event, ItemId, Place, Skill, WorldModel};
use nav::NodeId;
use rand::RngExt;

/// Shoots at the nearest enemy in sight, and looks round at a hit or a sound.
pub(super) fn fight(body: &mut Body) {
    let model = body.model();
    let Some(target) = model.latest_enemy().filter(|&enemy| model.players[enemy].visible) else {
        if let Some(alarm) = alarm(model) {
            body.glance(alarm);
        }
        return;
    };
    if !matches!(body.arms(), Some(Skill::Fight { target, .. }) if model.players[target].visible) {
        body.start(Skill::Fight { target, range: None });
    }
}

fn alarm(model: &WorldModel) -> Option<Place> {
    let behind = || model.me.location - model.me.rotation.direction().with_z(0.0) * 2000.0;
    model.events.iter().find_map(|event| match *event {
        Event::Damaged { by: None, .. } => Some(Place::Location(behind())),
        Event::Heard { player: Some(player), location, .. } if model.is_enemy(player) => {
            Some(Place::Location(location))
        }
        _ => None,
    })
}

/// Leaves the feet to a fight, or else goes for a useful item in sight, or else wanders.
pub(super) fn roam(body: &mut Body) {
    if body.arms().is_some() {
        return body.halt();
    }
    if matches!(body.legs(), Some(Skill::GoTo(Place::Item(_)))) {
        return;
    }
    // After a failure the same item would be tried again, and again.
    let has_failed = body.finished().iter().any(|(_, end)| end.is_err());
    match item_in_sight(body, 3.0, |_| true) {
        Some(item) if !has_failed => _ = body.start(Skill::GoTo(Place::Item(item))),
        _ if body.legs().is_some() => {}
        _ => _ = random_place(body).map(|place| body.start(Skill::GoTo(place))),
    }
}

/// The nearest useful item in sight that is at most so many seconds away.
pub(super) fn item_in_sight(
    body: &Body,
    seconds: f32,
    allowed: impl Fn(ItemId) -> bool,
) -> Option<ItemId> {
    let model = body.model();
    let distance = |item: ItemId| model.atlas().items[item].location.distance(model.me.location);
    // Standing on an item without getting it shows that it is of no use.
    let near = |&item: &ItemId| (50.0..seconds * gamebots::ut::RUN_SPEED).contains(&distance(item));
    let useful = model
        .sight
        .items
        .iter()
        .copied()
        .filter(near)
        .filter(|&item| model.worth(item) > 0.0 && allowed(item));
    let timed = useful.filter_map(|item| Some((item, time_to(body, &Place::Item(item))?)));
    Some(timed.filter(|(_, time)| *time <= seconds).min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

pub(super) fn time_to(body: &Body, place: &Place) -> Option<f32> {
    body.travel_time(&Place::Location(body.model().me.location), place)
}

/// The spot of a random item, or any point on a map without items.
pub(super) fn random_place(body: &mut Body) -> Option<Place> {
    let atlas = body.model().atlas().clone();
    let count = if atlas.items.is_empty() { atlas.points.len() } else { atlas.items.len() };
    let index = (count > 0).then(|| body.rng().random_range(0..count as u32))?;
    Some(Place::Point(atlas.items.get(index as usize).map_or(NodeId(index), |item| item.point)))
}
