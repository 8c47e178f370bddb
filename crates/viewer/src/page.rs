//! The page's files, embedded in the binary.

use crate::http::Response;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("/", $path), include_bytes!(concat!("../page/", $path)))),*]
    };
}

const FILES: &[(&str, &[u8])] = embed![
    "address.js",
    "api.js",
    "dom.js",
    "frames.js",
    "hud.js",
    "icon.svg",
    "index.html",
    "keys.js",
    "main.js",
    "mind/files.js",
    "mind/panel.js",
    "mind/panes.js",
    "mind/parts.js",
    "mind/source.js",
    "mind/style.css",
    "mind/syntax.js",
    "mind/why.js",
    "scene/actors.js",
    "scene/camera.js",
    "scene/gl.js",
    "scene/glyphs.js",
    "scene/labels.js",
    "scene/level.js",
    "scene/math.js",
    "scene/overlays.js",
    "scene/paint.js",
    "scene/sketch.js",
    "scene/stage.js",
    "session.js",
    "style.css",
    "theme.js",
    "timeline.js",
];

pub fn file(path: &str) -> Option<Response> {
    let path = if path == "/" { "/index.html" } else { path };
    let (_, contents) = FILES.iter().find(|(known, _)| *known == path)?;
    let content_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Response::ok(content_type, *contents))
}
