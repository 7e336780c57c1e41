//! A sprung car: drive it over the hills and a plank bridge to the flag.

mod course;
mod look;
mod vehicle;

pub use vehicle::Chassis;
use verbatick::prelude::*;

/// How the drive is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trip {
    /// Ticks driven until the flag.
    pub ticks: u32,
    /// Whether the flag is reached.
    pub arrived: bool,
    debug: bool,
}

/// The colour that a collider is drawn in.
#[derive(Clone, Serialize, Deserialize)]
struct Paint(Color);

/// The game.
pub fn game() -> Game {
    Game::new("car", 960, 540)
        .display(DisplaySettings::default().expanding())
        .units_per_metre(40.0)
        .gravity(vec2(0.0, 480.0))
        .axis("drive", Key::Left, Key::Right)
        .axis("drive", Key::A, Key::D)
        .button("brake", Key::Space)
        .button("rescue", Key::R)
        .button("debug", Key::Tab)
        .button("quit", Key::Escape)
        .resource::<Trip>("trip")
        .component::<Paint>("paint")
        .startup(course::build)
        .with(vehicle::register)
        .with(look::register)
        .system(keep_time.after(PHYSICS))
        .goal("reach the flag", |world| world.resource::<Trip>().arrived)
}

fn keep_time(cars: Query<&Transform, With<Chassis>>, input: Input, mut trip: ResMut<Trip>, mut commands: Commands) {
    trip.arrived |= cars.iter().any(|car| car.position.x > course::FLAG);
    trip.ticks += u32::from(!trip.arrived);
    trip.debug ^= input.pressed("debug");
    if input.pressed("quit") {
        commands.send(Quit);
    }
}
