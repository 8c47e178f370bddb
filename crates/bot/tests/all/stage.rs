//! A world that a test writes by hand, a line at a time.

use std::sync::Arc;

use bot::{Options, Program, Team};
use gamebots::{HandshakeReader, Line, Message};
use world::{Mailbox, Side};

use crate::{Lines, listen_to, program};

/// Start - Middle - Far in a line, with a detour over a health pack, and a lift.
const HANDSHAKE: &str = "
    NFO {Gametype BotDeathMatch} {Level DM-Stage} {FragLimit 25} {TimeLimit 10}
    MUT {Id DM-Stage.Mutator0} {Name LowGravity}
    ITC {InventoryType XWeapons.Minigun} {PickupType XWeapons.MinigunPickup} {ItemCategory Weapon} {PriAmmoType XWeapons.MinigunAmmo} {PriMaxAmount 300} {PriDamageMax 8} {PriFireRate 0.07}
    ITC {InventoryType XWeapons.ShieldGun} {PickupType XWeapons.ShieldGunPickup} {ItemCategory Weapon} {Melee True}
    ITC {InventoryType XWeapons.MinigunAmmo} {PickupType XWeapons.MinigunAmmoPickup} {ItemCategory Ammo} {Amount 50}
    ITC {InventoryType None} {PickupType XPickups.HealthPack} {ItemCategory Health} {Amount 25}
    NAV {Id DM-Stage.Start} {Location 0,0,0} {PlayerStart True}
    INGP {Id DM-Stage.Middle} {Flags 1}
    INGP {Id DM-Stage.Spot} {Flags 1}
    INGP {Id DM-Stage.Nowhere} {Flags 1}
    NAV {Id DM-Stage.Middle} {Location 440,0,0}
    INGP {Id DM-Stage.Start} {Flags 1}
    INGP {Id DM-Stage.Far} {Flags 1}
    NAV {Id DM-Stage.Spot} {Location 440,330,0} {InvSpot True}
    INGP {Id DM-Stage.Far} {Flags 1}
    NAV {Id DM-Stage.Far} {Location 880,0,0}
    INGP {Id DM-Stage.Middle} {Flags 1}
    INGP {Id DM-Stage.Lift} {Flags 32}
    NAV {Id DM-Stage.Lift} {Location 1100,0,0} {LiftCenter True}
    INGP {Id DM-Stage.Far} {Flags 32}
    INV {Id DM-Stage.Health0} {Location 440,330,0} {Amount 25} {Type XPickups.HealthPack} {NavPointId DM-Stage.Spot}
    EHS";

pub const SELF: &str = "SLF {BotId DM-Stage.Me} {Location 0,0,0} {Health 80} {Adrenaline 12} {Team 255} {Weapon DM-Stage.Minigun7} {PrimaryAmmo 150}";
pub const RIVAL: &str =
    "PLR {Id DM-Stage.Rival} {Name Bob} {Team 255} {Location 500,0,0} {Weapon XWeapons.Minigun}";

pub struct Stage {
    pub team: Team,
    mail: [Mailbox; 1],
    lines: Lines,
    ticks: u32,
}

impl Stage {
    /// A bot that has not yet heard of any match.
    pub fn empty(program: &Program, options: Options) -> Stage {
        let (mut team, lines) = (program.team(options).unwrap(), Lines::default());
        listen_to(&mut team, &lines);
        Stage { team, mail: Default::default(), lines, ticks: 0 }
    }

    /// A bot that has just spawned at Start with a minigun.
    pub fn with(text: &str) -> Stage {
        let mut stage = Stage::empty(&program(text), Options::default());
        stage.begin("");
        stage.spawn();
        stage
    }

    /// Begins a match, with more attributes for its `NFO`, and gives the first commands.
    pub fn begin(&mut self, rules: &str) -> Vec<String> {
        let (mut reader, text) =
            (HandshakeReader::default(), HANDSHAKE.replacen("NFO", &format!("NFO {rules}"), 1));
        let handshake =
            text.trim().lines().find_map(|line| reader.push(Message::parse(line).unwrap()));
        self.team.begin_match(&Arc::new(handshake.unwrap()), 1);
        self.tick(&[])
    }

    pub fn spawn(&mut self) -> Vec<String> {
        self.tick(&[
            "INITED {BotId DM-Stage.Me}",
            "JOIN {Id DM-Stage.Rival} {Name Bob}",
            "SPW",
            "AIN {Id DM-Stage.Minigun7} {Type XWeapons.Minigun} {PickupType XWeapons.MinigunPickup}",
            "IPK {Id None} {Amount 150} {Type XWeapons.MinigunPickup}",
            "BEG",
            SELF,
            "END",
        ])
    }

    /// One tick with these messages; gives the commands.
    pub fn tick(&mut self, lines: &[&str]) -> Vec<String> {
        self.mail[0].messages = lines.iter().map(|line| Message::parse(line).unwrap()).collect();
        self.team.think(world::seconds(self.ticks), &mut self.mail);
        self.ticks += 1;
        self.mail[0].commands.drain(..).map(|command| command.to_string()).collect()
    }

    /// One tick with a batch that holds the bot itself and these messages.
    pub fn see(&mut self, lines: &[&str]) -> Vec<String> {
        self.tick(&[&["BEG", SELF], lines, &["END"]].concat())
    }

    /// One tick in which the rival says something.
    pub fn say(&mut self, text: &str) -> Vec<String> {
        self.tick(&[&format!("VMS {{Id DM-Stage.Rival}} {{Text {text}}}")])
    }

    /// Lets time pass with no ticks.
    pub fn skip(&mut self, seconds: u32) {
        self.ticks += seconds * world::TICKS_PER_SECOND;
    }

    /// What has been printed since the last call.
    pub fn printed(&mut self) -> Vec<String> {
        self.lines.take()
    }
}
