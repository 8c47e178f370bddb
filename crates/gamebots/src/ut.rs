//! UT2004's constants, in Unreal units and seconds.

/// Running speed.
pub const RUN_SPEED: f32 = 440.0;
/// The share of running speed left when walking or crouched.
pub const WALK_FACTOR: f32 = 0.4;
/// Acceleration on the ground.
pub const ACCELERATION: f32 = 2048.0;
/// The share of acceleration left in the air.
pub const AIR_CONTROL: f32 = 0.35;
/// Downward acceleration.
pub const GRAVITY: f32 = 950.0;
/// Ground friction.
pub const FRICTION: f32 = 8.0;
/// The fastest fall.
pub const TERMINAL_SPEED: f32 = 2500.0;
/// Upward speed of a jump.
pub const JUMP_SPEED: f32 = 340.0;
/// The most upward speed that `JUMP` gives a second jump.
pub const SECOND_JUMP_SPEED: f32 = 415.0;
/// Horizontal speed of a dodge.
pub const DODGE_SPEED: f32 = 660.0;
/// Upward speed of a dodge.
pub const DODGE_UP_SPEED: f32 = 210.0;
/// The fastest landing that does no damage.
pub const SAFE_FALL_SPEED: f32 = 1200.0;
/// Radius of a player's cylinder.
pub const PLAYER_RADIUS: f32 = 25.0;
/// Half the height of a standing player.
pub const HALF_HEIGHT: f32 = 44.0;
/// Half the height of a crouched player.
pub const CROUCHED_HALF_HEIGHT: f32 = 29.0;
/// Height of the eyes above the cylinder's centre.
pub const EYE_HEIGHT: f32 = 38.0;
/// The highest step that a player walks up.
pub const STEP_HEIGHT: f32 = 35.0;
/// The least z of a walkable floor's normal.
pub const WALKABLE_NORMAL_Z: f32 = 0.7;
/// The team number of a player with no team.
pub const NO_TEAM: i32 = 255;
