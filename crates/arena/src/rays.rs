//! The rays that a bot can have traced in every batch.

use gamebots::{Id, Vec3, commands::AddRay, messages};
use world::SeatId;

use crate::{Arena, projectiles::Line};

const MOST_RAYS: usize = 64;
const USUAL_LENGTH: f32 = 250.0;
const LONGEST: f32 = 100_000.0;

#[derive(Clone, Debug)]
pub(crate) struct Ray {
    id: Id,
    /// Relative to the facing: x is ahead and y to the right.
    offset: Vec3,
    fast: bool,
    trace_actors: bool,
    /// Whether it follows the slope of the floor.
    floor_correction: bool,
}

impl Ray {
    pub fn standard() -> Vec<Ray> {
        let ray = |id, direction: Vec3, length: f32| Ray {
            id: Id::from_static(id),
            offset: direction.normalize() * length,
            fast: false,
            trace_actors: false,
            floor_correction: false,
        };
        vec![
            ray("StraightAhead", Vec3::X, USUAL_LENGTH),
            ray("45toLeft", Vec3::new(1.0, -1.0, 0.0), 200.0),
            ray("45toRight", Vec3::new(1.0, 1.0, 0.0), 200.0),
        ]
    }
}

pub(crate) fn add_ray(rays: &mut Vec<Ray>, wish: &AddRay) {
    if wish.id.eq_ignore_ascii_case("Default") {
        *rays = Ray::standard();
        return;
    }
    let length = wish
        .length
        .filter(|&length| length > 0.0)
        .map_or(USUAL_LENGTH, |length| length.min(LONGEST));
    let ray = Ray {
        id: wish.id.clone(),
        offset: wish.direction.unwrap_or(Vec3::X).normalize_or(Vec3::X) * length,
        fast: wish.fast_trace == Some(true),
        trace_actors: wish.trace_actors == Some(true),
        floor_correction: wish.floor_correction == Some(true),
    };
    match rays.iter().position(|old| old.id == ray.id) {
        Some(index) => rays[index] = ray,
        None if rays.len() < MOST_RAYS => rays.push(ray),
        None => {}
    }
}

pub(crate) fn remove_ray(rays: &mut Vec<Ray>, id: &Id) {
    rays.retain(|ray| ray.id != *id && !id.eq_ignore_ascii_case("All"));
}

impl Arena {
    pub(crate) fn report_rays(&mut self, seat: SeatId) {
        for index in 0..self.players[seat].rays.len() {
            let player = &self.players[seat];
            let (ray, body) = (player.rays[index].clone(), &player.life.body);
            let mut offset =
                player.life.view.heading().rotate(ray.offset.truncate()).extend(ray.offset.z);
            if ray.floor_correction && body.on_ground() {
                let floor = body.floor_normal();
                offset.z -= floor.truncate().dot(offset.truncate()) / floor.z;
            }
            let line = Line { from: body.location, to: body.location + offset };
            let obstacle = self.first_obstacle(Some(seat), line, ray.trace_actors && !ray.fast);
            let hit = obstacle.is_some();
            let detail = obstacle.filter(|_| !ray.fast).unwrap_or_default();
            self.players[seat].tell(messages::Ray {
                id: ray.id,
                from: line.from,
                to: line.to,
                fast_trace: ray.fast,
                floor_correction: ray.floor_correction,
                hit,
                hit_normal: detail.normal,
                hit_location: detail.location,
                trace_actors: ray.trace_actors,
                hit_id: detail.id,
                extra: Vec::new(),
            });
        }
    }
}
