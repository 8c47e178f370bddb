//! The viewer: a page that shows a match in 3D and the minds of its bots, and its server.
//!
//! [`Viewer`] serves a recorded match, and [`Watch`] one that is being played. Both serve the
//! same page from a [`Replay`]; a live one grows by a tick at a time. The page is plain ES modules
//! in `page/`, embedded here. It only draws: triangles, minds and explanations are made in Rust.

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
mod watch;
mod why;

use std::{io, sync::Arc};

use replay::Replay;
pub use watch::Watch;

use crate::api::Site;

/// The viewer's server. It listens on loopback until it is dropped.
pub struct Viewer {
    server: http::Server,
}

impl Viewer {
    /// Serves a replay on `port`, or if that is 0, on a free one.
    pub fn start(replay: Replay, port: u16) -> io::Result<Viewer> {
        Ok(Viewer::serve(http::listen(port)?, Arc::new(Site::new(replay, None))))
    }

    fn serve(listener: http::Listener, site: Arc<Site>) -> Viewer {
        Viewer { server: listener.serve(move |request| site.answer(request)) }
    }

    /// The page's address.
    pub fn url(&self) -> String {
        self.server.url()
    }
}
