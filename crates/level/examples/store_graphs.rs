//! Derives the shipped maps' graphs again. Run it after changing a map or the physics:
//! `cargo run -p fraglog-level --example store_graphs`.

use std::error::Error;
use std::path::Path;

use level::{Level, SHIPPED};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    for map in SHIPPED {
        let level = Level::open(folder.join(format!("maps/{}.map", map.name)))
            .map_err(|error| error.render())?;
        level.warnings().iter().for_each(|warning| eprintln!("{}", warning.render()));
        std::fs::write(folder.join(format!("graphs/{}.txt", map.name)), level.graph_text())?;
        let links: usize = level.nav_points().iter().map(|node| node.links.len()).sum();
        println!("{}: {} points, {links} links", map.name, level.nav_points().len());
    }
    Ok(())
}
