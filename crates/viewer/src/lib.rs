//! The viewer: a page that shows a match in 3D and the minds of its bots, and its server.
//!
//! A [`Viewer`] shows a [`Replay`]. A live match is a replay that [`Watch`] extends by a tick at a
//! time. The page is plain ES modules in `page/`, embedded here. It only draws: triangles, minds
//! and explanations are made in Rust.

mod api;
mod breakpoints;
mod control;
mod edges;
mod heat;
mod http;
mod inspect;
mod marks;
mod mesh;
mod page;
mod reload;
mod rules;
mod watch;
mod why;

use std::{
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use replay::Replay;
pub use watch::{Pace, Watch};

use crate::{api::Site, control::Control, http::Response};

/// The viewer's server. It listens on loopback until it is dropped.
pub struct Viewer {
    server: http::Server,
    site: Arc<Mutex<Option<Arc<Site>>>>,
}

impl Viewer {
    /// Listens on `port`, or if that is 0, on a free one. The page waits until there is a match.
    pub fn start(port: u16) -> io::Result<Viewer> {
        let site = Arc::<Mutex<Option<Arc<Site>>>>::default();
        let served = Arc::clone(&site);
        let server = http::Server::start(port, move |request| {
            let site = lock(&served).clone();
            match (request.path.strip_prefix("/api/"), site) {
                (Some(call), Some(site)) => site.answer(call, request),
                (Some(_), None) => Response::ok("application/json", b"null"),
                (None, _) => page::file(request.path).unwrap_or_else(Response::not_found),
            }
        })?;
        Ok(Viewer { server, site })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        self.server.url()
    }

    /// Shows a recorded match.
    pub fn show(&self, replay: Replay) {
        self.open(replay, None);
    }

    fn open(&self, replay: Replay, control: Option<Arc<Control>>) -> Arc<Site> {
        let mut shown = lock(&self.site);
        let number = shown.as_ref().map_or(0, |last| last.number + 1);
        Arc::clone(shown.insert(Arc::new(Site::new(number, replay, control))))
    }
}

/// A call that panicked must not take the later ones with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
