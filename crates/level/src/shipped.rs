//! The maps that come with fraglog.

/// A map that is embedded in the library.
#[derive(Clone, Copy, Debug)]
pub struct ShippedMap {
    /// Its name, with the game type's prefix.
    pub name: &'static str,
    /// Its `.map` file.
    pub text: &'static str,
    /// Its graph, as [`Level::graph_text`](crate::Level::graph_text) gives it.
    pub graph: &'static str,
}

macro_rules! shipped {
    ($($name:literal),*) => {
        &[$(ShippedMap {
            name: $name,
            text: include_str!(concat!("../maps/", $name, ".map")),
            graph: include_str!(concat!("../graphs/", $name, ".txt")),
        }),*]
    };
}

/// The deathmatch maps from small to large, then the map for capture the flag.
pub const SHIPPED: &[ShippedMap] =
    shipped!("DM-Foundry", "DM-Cistern", "DM-Citadel", "CTF-Bastion");

impl ShippedMap {
    /// Finds a map by its name in any letter case, with or without the prefix.
    pub fn named(name: &str) -> Option<&'static Self> {
        SHIPPED.iter().find(|map| {
            let bare = map.name.split_once('-').map_or(map.name, |(_, bare)| bare);
            map.name.eq_ignore_ascii_case(name) || bare.eq_ignore_ascii_case(name)
        })
    }
}
