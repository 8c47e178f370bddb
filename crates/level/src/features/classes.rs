//! What class names and texture names mean.

/// For each item: its class name in a map, its GameBots class, and the names of Quake's items
/// that stand in for it.
pub(crate) const ITEMS: &[(&str, &str, &[&str])] = &[
    ("weapon_assaultrifle", "XWeapons.AssaultRiflePickup", &["weapon_machinegun"]),
    ("weapon_biorifle", "XWeapons.BioRiflePickup", &["weapon_grenadelauncher"]),
    ("weapon_shockrifle", "XWeapons.ShockRiflePickup", &["weapon_plasmagun", "weapon_bfg"]),
    ("weapon_linkgun", "XWeapons.LinkGunPickup", &["weapon_lightning", "weapon_nailgun"]),
    ("weapon_minigun", "XWeapons.MinigunPickup", &["weapon_supernailgun", "weapon_chaingun"]),
    ("weapon_flakcannon", "XWeapons.FlakCannonPickup", &["weapon_shotgun", "weapon_supershotgun"]),
    ("weapon_rocketlauncher", "XWeapons.RocketLauncherPickup", &[]),
    ("weapon_lightninggun", "XWeapons.SniperRiflePickup", &["weapon_railgun"]),
    ("weapon_sniperrifle", "UTClassic.ClassicSniperRiflePickup", &[]),
    ("ammo_assault", "XWeapons.AssaultAmmoPickup", &["ammo_bullets"]),
    ("ammo_bio", "XWeapons.BioAmmoPickup", &["ammo_grenades"]),
    ("ammo_shock", "XWeapons.ShockAmmoPickup", &["ammo_cells", "ammo_bfg"]),
    ("ammo_link", "XWeapons.LinkAmmoPickup", &["ammo_lightning", "item_cells"]),
    ("ammo_minigun", "XWeapons.MinigunAmmoPickup", &["item_spikes", "ammo_belt"]),
    ("ammo_flak", "XWeapons.FlakAmmoPickup", &["ammo_shells", "item_shells"]),
    ("ammo_rockets", "XWeapons.RocketAmmoPickup", &["item_rockets"]),
    ("ammo_lightninggun", "XWeapons.SniperAmmoPickup", &["ammo_slugs"]),
    ("ammo_sniper", "UTClassic.ClassicSniperAmmoPickup", &[]),
    ("item_health_small", "XPickups.MiniHealthPack", &["item_armor_shard"]),
    ("item_health", "XPickups.HealthPack", &["item_health_large"]),
    ("item_health_mega", "XPickups.SuperHealthPack", &[]),
    ("item_shield", "XPickups.ShieldPack", &["item_armor1", "item_armor2", "item_armor_combat"]),
    ("item_shield_super", "XPickups.SuperShieldPack", &["item_armorinv", "item_armor_body"]),
    ("item_adrenaline", "XPickups.AdrenalinePickup", &[]),
    ("item_udamage", "XPickups.UDamagePack", &["item_quad", "item_artifact_super_damage"]),
];

const OTHERS: &[(&str, Class)] = &[
    ("worldspawn", Class::Scenery),
    ("func_group", Class::Scenery),
    ("func_detail", Class::Scenery),
    ("func_detail_wall", Class::Scenery),
    ("func_wall", Class::Scenery),
    ("func_static", Class::Scenery),
    ("info_player_deathmatch", Class::Start(None)),
    ("info_player_start", Class::Start(None)),
    ("info_player_red", Class::Start(Some(0))),
    ("info_player_blue", Class::Start(Some(1))),
    ("info_player_team1", Class::Start(Some(0))),
    ("info_player_team2", Class::Start(Some(1))),
    ("team_ctf_redspawn", Class::Start(Some(0))),
    ("team_ctf_bluespawn", Class::Start(Some(1))),
    ("item_flag_red", Class::Flag(0)),
    ("item_flag_blue", Class::Flag(1)),
    ("item_flag_team1", Class::Flag(0)),
    ("item_flag_team2", Class::Flag(1)),
    ("team_ctf_redflag", Class::Flag(0)),
    ("team_ctf_blueflag", Class::Flag(1)),
    ("func_plat", Class::Lift),
    ("func_door", Class::Door),
    ("trigger_push", Class::JumpPad),
    ("trigger_teleport", Class::Teleporter),
    ("trigger_hurt", Class::Hurt),
    ("target_position", Class::Passive),
    ("info_teleport_destination", Class::Passive),
    ("misc_teleporter_dest", Class::Passive),
    ("info_notnull", Class::Passive),
    ("info_null", Class::Passive),
    ("info_intermission", Class::Passive),
    ("info_player_intermission", Class::Passive),
    ("info_player_coop", Class::Passive),
    ("func_illusionary", Class::Passive),
    ("func_detail_illusionary", Class::Passive),
    ("misc_model", Class::Passive),
];

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    Scenery,
    Start(Option<u8>),
    Flag(u8),
    /// With its GameBots class.
    Item(&'static str),
    Lift,
    Door,
    JumpPad,
    Teleporter,
    Hurt,
    /// Does nothing by itself: a target, a light, a sound.
    Passive,
}

impl Class {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = &*name.to_ascii_lowercase();
        let item = ITEMS.iter().find(|(own, _, quake)| *own == name || quake.contains(&name));
        let other = || OTHERS.iter().find(|(own, _)| *own == name).map(|&(_, class)| class);
        let is_atmosphere = name.starts_with("light") || name.starts_with("ambient_");
        item.map(|(_, class, _)| Self::Item(class))
            .or_else(other)
            .or(is_atmosphere.then_some(Self::Passive))
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        ITEMS.iter().map(|item| item.0).chain(OTHERS.iter().map(|other| other.0))
    }
}

/// What a brush of the scenery is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Material {
    /// Only for the editor or the map compiler.
    Nothing,
    Solid,
    Clip,
    Water,
    Lava,
}

impl Material {
    pub(crate) fn of_texture(texture: &str) -> Self {
        let name = texture.rsplit(['/', '\\']).next().unwrap_or(texture).as_bytes();
        let starts = |prefix: &str| {
            name.get(..prefix.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
        };
        let is = |word: &str| name.eq_ignore_ascii_case(word.as_bytes());
        if ["lava", "*lava", "#lava", "*slime", "#slime"].into_iter().any(starts) {
            Self::Lava
        } else if starts("*") || starts("#") || is("water") {
            Self::Water
        } else if is("clip") || is("playerclip") {
            Self::Clip
        } else if ["hint", "hintskip", "trigger", "origin", "areaportal"].into_iter().any(is) {
            Self::Nothing
        } else {
            Self::Solid
        }
    }
}
