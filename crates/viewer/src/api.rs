//! Answers the page's calls. `page/api.js` and `page/types.d.ts` are the other side.

use std::sync::{Arc, PoisonError, RwLock};

use replay::{NoteId, Replay, Source};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::{
    breakpoints::{self, Breakpoint},
    control::Control,
    heat,
    http::{Request, Response},
    inspect, marks,
    mesh::Mesh,
    why,
};

const MAX_FRAMES: u32 = 200;

/// All that is served about one match.
pub struct Site {
    /// How many matches this viewer has shown before.
    pub number: u32,
    replay: RwLock<Replay>,
    mesh: Mesh,
    control: Option<Arc<Control>>,
}

impl From<replay::Error> for Response {
    fn from(error: replay::Error) -> Response {
        Response::error(500, error)
    }
}

impl Site {
    pub fn new(number: u32, replay: Replay, control: Option<Arc<Control>>) -> Site {
        Site { number, mesh: Mesh::of(replay.setup()), replay: RwLock::new(replay), control }
    }

    /// Changes a live match's replay, while no call reads it.
    pub fn update<T>(&self, change: impl FnOnce(&mut Replay) -> T) -> T {
        change(&mut self.replay.write().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn answer(&self, call: &str, request: &Request) -> Response {
        self.call(call, request).unwrap_or_else(|refusal| refusal)
    }

    fn call(&self, call: &str, request: &Request) -> Result<Response, Response> {
        let replay = &*self.replay.read().unwrap_or_else(PoisonError::into_inner);
        let player = || request.field("player");
        let moment = || -> Result<NoteId, Response> {
            let index = request.optional("note")?.unwrap_or(u32::MAX);
            let tick = request.field::<u32>("tick")?.min(replay.ticks().saturating_sub(1));
            Ok(NoteId { tick, index })
        };
        match (request.method, call) {
            ("GET", "match") => reply(self.describe(replay)),
            ("GET", "mesh") => Ok(Response::ok("application/octet-stream", self.mesh.bytes())),
            ("GET", "status") => reply(json!({
                "watched": self.control.as_ref().map(|_| self.number),
                "ticks": replay.ticks(),
                "complete": replay.is_complete(),
                "players": replay.players(),
                "marks": marks::since(replay, request.field("from")?)?,
                "live": self.control.as_ref().filter(|_| !replay.is_complete()).map(|live| live.state()),
            })),
            ("GET", "frames") => {
                let (from, count): (u32, u32) = (request.field("from")?, request.field("count")?);
                reply(replay.frames(from..from.saturating_add(count.min(MAX_FRAMES)))?)
            }
            ("GET", "mind") => reply(inspect::mind(replay, player()?, moment()?)?),
            ("GET", "why") => reply(why::explain(replay, player()?, moment()?)?),
            ("GET", "source") => {
                let source = replay.source(player()?, request.field("file")?)?;
                let Source { path, text } = source.ok_or_else(Response::not_found)?;
                reply(json!({ "is_asp": Source::is_asp(&path), "path": path, "text": text }))
            }
            ("GET", "line") => match request.field::<String>("way")?.as_str() {
                "next" => reply(inspect::next_line(replay, player()?, moment()?)?),
                "previous" => reply(inspect::previous_line(replay, player()?, moment()?)?),
                _ => Err(Response::not_found()),
            },
            ("GET", "heat") => match request.field::<String>("of")?.as_str() {
                "positions" => reply(heat::positions(replay, request.optional("player")?)?),
                "deaths" => reply(heat::deaths(replay, request.optional("player")?)?),
                _ => Err(Response::not_found()),
            },
            ("POST", "hit") => {
                let set: Vec<Breakpoint> = body(request)?;
                reply(breakpoints::first_hit(replay, &set, request.field("from")?)?)
            }
            ("POST", "order") => {
                self.control.as_ref().ok_or_else(Response::not_found)?.obey(body(request)?);
                reply(())
            }
            _ => Err(Response::not_found()),
        }
    }

    fn describe(&self, replay: &Replay) -> impl Serialize {
        let setup = replay.setup();
        json!({
            "world": setup.world,
            "map": setup.map,
            "mode": setup.mode,
            // JavaScript's numbers cannot hold every seed.
            "seed": setup.seed.to_string(),
            "tick_millis": setup.tick_millis,
            "items": setup.items,
            "graph": setup.graph,
            "has_geometry": !setup.fixed.is_empty(),
            "bounds": self.mesh.bounds,
            "floors": self.mesh.floors,
            "parts": self.mesh.parts,
        })
    }
}

fn body<T: DeserializeOwned>(request: &Request) -> Result<T, Response> {
    serde_json::from_slice(request.body).map_err(|error| Response::error(400, error))
}

fn reply(value: impl Serialize) -> Result<Response, Response> {
    let json = serde_json::to_vec(&value).map_err(|error| Response::error(500, error))?;
    Ok(Response::ok("application/json", json))
}
