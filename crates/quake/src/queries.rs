//! Answers a bot's questions about the level. Rays stop only at the level, so they cannot find a hidden player.

use std::collections::VecDeque;

use gamebots::{Command, Id, Message, Rotation, Vec3, commands::AddRay, messages as gb};

use crate::{
    level::Level,
    units::{to_quake, to_rotation, to_unreal},
    wire::{Order, Player},
};

const MAX_RAYS: usize = 32;
const MAX_PATH_POINTS: usize = 16;

enum Question {
    Trace,
    FastTrace,
    Reach,
    Ray,
}

struct Ray {
    id: Id,
    /// From the body, which faces along x.
    reach: Vec3,
}

/// A bot's rays, and its questions that the engine has yet to answer.
#[derive(Default)]
pub struct Queries {
    pub auto_trace: bool,
    rays: Vec<Ray>,
    open: VecDeque<(Question, Id, Vec3, Vec3)>,
    ray_hits: Vec<Message>,
}

fn standard_rays() -> Vec<Ray> {
    let ray = |id, x, y, length: f32| Ray {
        id: Id::from_static(id),
        reach: Vec3::new(x, y, 0.0).normalize() * length,
    };
    vec![
        ray("StraightAhead", 1.0, 0.0, 250.0),
        ray("45toLeft", 1.0, -1.0, 200.0),
        ray("45toRight", 1.0, 1.0, 200.0),
    ]
}

impl Queries {
    pub fn new(auto_trace: bool) -> Queries {
        Queries { auto_trace, rays: standard_rays(), ..Queries::default() }
    }

    pub fn ask(
        &mut self,
        command: &Command,
        body: &Player,
        level: &Level,
        order: &mut impl FnMut(Order),
        replies: &mut Vec<Message>,
    ) {
        let here = to_unreal(body.figure.origin);
        let place = |target: &Option<Id>, location: Option<Vec3>| {
            target.as_ref().and_then(|id| level.locate(id)).or(location)
        };
        match command {
            Command::Trace(line) => {
                self.trace(Question::Trace, &line.id, line.from.unwrap_or(here), line.to, order)
            }
            Command::FastTrace(line) => {
                self.trace(Question::FastTrace, &line.id, line.from.unwrap_or(here), line.to, order)
            }
            Command::CheckReach(check) => match place(&check.target, check.location) {
                Some(to) => self.trace(Question::Reach, &check.id, here, to, order),
                None => replies.push(
                    gb::Reachable { id: check.id.clone(), from: here, ..Default::default() }.into(),
                ),
            },
            Command::GetPath(request) => {
                replies.push(gb::PathStart { id: request.id.clone(), ..Default::default() }.into());
                let path =
                    place(&request.target, request.location).and_then(|to| level.path(here, to));
                replies.extend(path.into_iter().flatten().take(MAX_PATH_POINTS).map(Message::from));
                replies.push(gb::PathEnd::default().into());
            }
            Command::AddRay(ray) => self.add_ray(ray),
            Command::RemoveRay(removal) => {
                self.rays.retain(|ray| removal.id != "All" && ray.id != removal.id)
            }
            _ => {}
        }
    }

    pub fn cast_rays(&mut self, body: &Player, order: &mut impl FnMut(Order)) {
        self.ray_hits.clear();
        if !self.auto_trace || !body.alive {
            return;
        }
        let here = to_unreal(body.figure.origin);
        let ahead = Rotation { pitch: 0, ..to_rotation(body.figure.view) }.direction();
        for index in 0..self.rays.len() {
            let Ray { id, reach } = &self.rays[index];
            let to = here + ahead * reach.x + Vec3::Z.cross(ahead) * reach.y + Vec3::Z * reach.z;
            self.trace(Question::Ray, &id.clone(), here, to, order);
        }
    }

    /// Takes the engine's answer to the oldest question. That of a ray waits for the batch.
    pub fn answer(
        &mut self,
        hit_location: Vec3,
        hit_normal: Vec3,
        blocked: bool,
    ) -> Option<Message> {
        let (question, id, from, to) = self.open.pop_front()?;
        Some(match question {
            Question::Trace => {
                gb::Traced { id, from, to, blocked, hit_location, hit_normal, ..Default::default() }
                    .into()
            }
            Question::FastTrace => {
                gb::FastTraced { id, from, to, blocked, ..Default::default() }.into()
            }
            Question::Reach => {
                gb::Reachable { id, from, to: Some(to), reachable: !blocked, ..Default::default() }
                    .into()
            }
            Question::Ray => {
                let ray = gb::Ray {
                    id,
                    from,
                    to,
                    hit: blocked,
                    hit_location,
                    hit_normal,
                    ..Default::default()
                };
                self.ray_hits.push(ray.into());
                return None;
            }
        })
    }

    pub fn rays(&mut self) -> impl Iterator<Item = Message> {
        self.ray_hits.drain(..)
    }

    fn trace(
        &mut self,
        question: Question,
        id: &Id,
        from: Vec3,
        to: Vec3,
        order: &mut impl FnMut(Order),
    ) {
        self.open.push_back((question, id.clone(), from, to));
        order(Order::Trace { from: to_quake(from), to: to_quake(to) });
    }

    fn add_ray(&mut self, ray: &AddRay) {
        if ray.id == "Default" {
            self.rays = standard_rays();
            return;
        }
        self.rays.retain(|other| other.id != ray.id);
        if self.rays.len() < MAX_RAYS {
            let reach =
                ray.direction.unwrap_or(Vec3::X).normalize_or_zero() * ray.length.unwrap_or(250.0);
            self.rays.push(Ray { id: ray.id.clone(), reach });
        }
    }
}
