//! The names by which programs know things.

use gamebots::Text;

/// An id or class as an AgentSpeak atom: `XWeapons.FlakCannonPickup` is `flakcannon`.
///
/// The map or package and a final `Pickup` are left out. As in the thesis, letters are lowered
/// and punctuation is dropped.
pub fn simple_name(id: &str) -> Text {
    let last = id.rsplit('.').next().unwrap_or(id);
    let kept = last.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_');
    let mut name: String = kept.map(|c| c.to_ascii_lowercase()).collect();
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        name.insert(0, 'n');
    }
    name.strip_suffix("pickup").filter(|rest| !rest.is_empty()).unwrap_or(&name).into()
}

/// The simple name of `id`, with a number added if it `is_taken`.
pub(crate) fn unique_name(id: &str, is_taken: impl Fn(&str) -> bool) -> Text {
    let simple = simple_name(id);
    let (mut name, mut number) = (simple.clone(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{simple}_{number}").into();
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_and_classes_become_atoms() {
        assert_eq!(simple_name("XWeapons.ShieldGunPickup"), "shieldgun");
        assert_eq!(simple_name("DM-Deck17.RocketAmmoPickup8id59"), "rocketammopickup8id59");
        assert_eq!(simple_name("q3dm6.17"), "n17");
        assert_eq!(unique_name("B.Door", |name| name == "door"), "door_2");
    }
}
