//! A graph as text, in which the shipped maps' graphs are kept.
//!
//! After a header with the version, each line is a point: its role and that role's index, its
//! location, and for each link the way, the target's line from 0, and the seconds.

use std::fmt;
use std::str::{FromStr, SplitAsciiWhitespace};

use glam::Vec3;

use super::{Graph, Link, Point, Role, Way};

const HEADER: &str = "fraglog graph 1";

type MakeRole = fn(usize) -> Role;

const ROLES: [(&str, MakeRole); 10] = [
    ("path", |_| Role::Path),
    ("start", Role::Start),
    ("item", Role::Item),
    ("flag", Role::Flag),
    ("door", Role::Door),
    ("lift", Role::LiftCentre),
    ("lift-exit", Role::LiftExit),
    ("pad", Role::JumpPad),
    ("teleporter", Role::Teleporter),
    ("teleporter-exit", Role::TeleporterExit),
];

const WAYS: [(&str, Way); 8] = [
    ("walk", Way::Walk),
    ("door", Way::Door),
    ("drop", Way::Drop),
    ("jump", Way::Jump),
    ("double-jump", Way::DoubleJump),
    ("lift", Way::Lift),
    ("pad", Way::JumpPad),
    ("teleport", Way::Teleport),
];

impl Role {
    fn index(self) -> usize {
        use Role::*;
        match self {
            Path => 0,
            Start(index) | Item(index) | Flag(index) | Door(index) | LiftCentre(index)
            | LiftExit(index) => index,
            JumpPad(index) | Teleporter(index) | TeleporterExit(index) => index,
        }
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for Point { location, role, links } in &self.points {
            let (name, _) =
                ROLES.iter().find(|(_, make)| make(role.index()) == *role).ok_or(fmt::Error)?;
            write!(f, "{name} {} {} {} {}", role.index(), location.x, location.y, location.z)?;
            for link in links {
                let (name, _) = WAYS.iter().find(|(_, way)| *way == link.way).ok_or(fmt::Error)?;
                write!(f, " {name} {} {}", link.to, link.seconds)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Graph {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        lines.next().filter(|&header| header == HEADER)?;
        Some(Self {
            points: lines
                .map(|line| point(line.split_ascii_whitespace()))
                .collect::<Option<_>>()?,
        })
    }
}

fn point(mut words: SplitAsciiWhitespace<'_>) -> Option<Point> {
    let role = named(&ROLES, words.next()?)?(next(&mut words)?);
    let location = Vec3::new(next(&mut words)?, next(&mut words)?, next(&mut words)?);
    let mut links = Vec::new();
    while let Some(way) = words.next() {
        links.push(Link {
            way: named(&WAYS, way)?,
            to: next(&mut words)?,
            seconds: next(&mut words)?,
        });
    }
    Some(Point { location, role, links })
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

fn next<T: FromStr>(words: &mut SplitAsciiWhitespace<'_>) -> Option<T> {
    words.next()?.parse().ok()
}
