//! Small maps built in code, and a player on them. Coordinates are the game's.

use diagnostic::{Diagnostic, Source};
use glam::{Vec2, Vec3};
use level::{Body, Level, Movers, Step};

/// The height of a standing body's centre above its floor.
pub const STANDING: f32 = 44.125;

pub fn textured([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3], texture: &str) -> String {
    let (y0, y1) = (-y1, -y0);
    let faces = [
        format!("( {x0} 0 0 ) ( {x0} 1 0 ) ( {x0} 0 1 )"),
        format!("( 0 {y0} 0 ) ( 0 {y0} 1 ) ( 1 {y0} 0 )"),
        format!("( 0 0 {z0} ) ( 1 0 {z0} ) ( 0 1 {z0} )"),
        format!("( 0 0 {z1} ) ( 0 1 {z1} ) ( 1 0 {z1} )"),
        format!("( 0 {y1} 0 ) ( 1 {y1} 0 ) ( 0 {y1} 1 )"),
        format!("( {x1} 0 0 ) ( {x1} 0 1 ) ( {x1} 1 0 )"),
    ];
    format!("{{\n{}}}\n", faces.map(|face| format!("{face} {texture} 0 0 0 1 1\n")).concat())
}

pub fn block(min: [i32; 3], max: [i32; 3]) -> String {
    textured(min, max, "stone")
}

/// A wedge across the room that rises from x = 128 to `height` at x = 384.
pub fn ramp(height: i32) -> String {
    let slope = format!("( 128 0 0 ) ( 128 1 0 ) ( 384 0 {height} ) stone 0 0 0 1 1\n}}");
    block([128, -256, 0], [384, 256, height]).replace('}', &slope)
}

/// A room from -512 to 1024 in x and -256 to 256 in y, with a start at the origin.
pub struct Room {
    pub brushes: Vec<String>,
    entities: String,
}

impl Room {
    pub fn new() -> Self {
        let brushes = vec![
            block([-512, -256, -32], [1024, 256, 0]),
            block([-512, -256, 2048], [1024, 256, 2080]),
            block([-544, -256, 0], [-512, 256, 2048]),
            block([1024, -256, 0], [1056, 256, 2048]),
            block([-512, -288, 0], [1024, -256, 2048]),
            block([-512, 256, 0], [1024, 288, 2048]),
        ];
        Self { brushes, entities: String::new() }.point("info_player_deathmatch", [0, 0, 24], &[])
    }

    pub fn with(mut self, brush: String) -> Self {
        self.brushes.push(brush);
        self
    }

    /// A block from wall to wall.
    pub fn across(self, [x0, x1]: [i32; 2], [z0, z1]: [i32; 2]) -> Self {
        self.with(block([x0, -256, z0], [x1, 256, z1]))
    }

    pub fn entity(mut self, class: &str, keys: &[(&str, &str)], brush: &str) -> Self {
        let keys: String =
            keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
        self.entities += &format!("{{\n\"classname\" \"{class}\"\n{keys}{brush}}}\n");
        self
    }

    pub fn point(self, class: &str, [x, y, z]: [i32; 3], keys: &[(&str, &str)]) -> Self {
        self.entity(class, &[&[("origin", &*format!("{x} {} {z}", -y))], keys].concat(), "")
    }

    pub fn text(&self) -> String {
        format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n{}", self.brushes.concat(), self.entities)
    }

    pub fn level(&self) -> Level {
        load(&self.text()).unwrap_or_else(|error| panic!("{}", error.render()))
    }

    pub fn error(&self) -> Diagnostic {
        load(&self.text()).unwrap_err()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.level().warnings().iter().map(|warning| warning.message.clone()).collect()
    }
}

pub fn load(text: &str) -> Result<Level, Diagnostic> {
    Level::from_source("room", &Source::new("room.map", text))
}

/// Where a body stands on a floor at `height` on the room's middle line.
pub fn spot(x: f32, height: f32) -> Vec3 {
    Vec3::new(x, 0.0, height + STANDING)
}

pub struct Player<'a> {
    pub level: &'a Level,
    pub movers: Movers,
    pub body: Body,
}

impl<'a> Player<'a> {
    pub fn at(level: &'a Level, location: Vec3) -> Self {
        Self { level, movers: Movers::new(level), body: Body::standing_at(location) }
    }

    pub fn on(level: &'a Level) -> Self {
        Self::at(level, level.starts()[0].location)
    }

    pub fn tick(&mut self) -> Step {
        self.movers.advance(self.level);
        self.body.step(self.level, &mut self.movers, Vec2::X, &[])
    }

    pub fn run_for(&mut self, seconds: f32) -> Vec<Step> {
        (0..(seconds * 20.0).round() as u32).map(|_| self.tick()).collect()
    }

    /// Orders a move, and gives it ample time.
    pub fn go_to(&mut self, goal: Vec3) -> Vec<Step> {
        self.body.move_to(goal, None);
        self.run_for(5.0)
    }

    /// Runs until it lands. Gives the greatest rise and the seconds.
    pub fn flight(&mut self) -> (f32, f32) {
        let (floor, mut top) = (self.body.location.z, 0.0_f32);
        let ticks = (1..200).find(|_| {
            top = top.max(self.body.location.z - floor);
            self.tick().landed.is_some()
        });
        (top, ticks.unwrap() as f32 / 20.0)
    }

    #[track_caller]
    pub fn assert_at(&self, location: Vec3) {
        assert!(
            self.body.location.distance(location) < 1.5,
            "at {}, not {location}",
            self.body.location
        );
    }
}
