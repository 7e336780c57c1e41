//! A sprung car: drive it over the hills and a plank bridge to the flag.

mod course;
mod look;
mod vehicle;

pub use vehicle::Chassis;
use verbatick::prelude::*;

use crate::menus;

/// How the drive is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trip {
    /// Ticks driven until the flag.
    pub ticks: u32,
    /// Whether the flag is reached.
    pub arrived: bool,
}

/// The colour that a collider is drawn in.
#[derive(Clone, Serialize, Deserialize)]
struct Paint(Color);

/// The game.
pub fn game() -> Game {
    let playing = GameState::new().on_enter(set_off).on_enter(course::build).on_enter(vehicle::build);
    Game::new("car", 960, 540)
        .display(DisplaySettings::default().expanding())
        .units_per_metre(40.0)
        .gravity(vec2(0.0, 480.0))
        .axis("drive", Key::Left, Key::Right)
        .axis("drive", Key::A, Key::D)
        .axis("drive", PadButton::Left, PadButton::Right)
        .button("brake", Key::Space)
        .button("brake", PadButton::South)
        .button("rescue", Key::R)
        .button("rescue", PadButton::North)
        .resource::<Trip>("trip")
        .component::<Paint>("paint")
        .state("playing", playing.on_exit(menus::despawn_all))
        .with(|game| menus::add(game, "Car", "Drive over hill and bridge to the flag."))
        .with(vehicle::register)
        .with(look::register)
        .system(keep_time.after(PHYSICS))
        .goal("reach the flag", |world| world.resource::<Trip>().arrived)
}

fn set_off(mut trip: ResMut<Trip>) {
    *trip = Trip::default();
}

fn keep_time(cars: Query<&Transform, With<Chassis>>, mut trip: ResMut<Trip>) {
    trip.arrived |= cars.iter().any(|car| car.position.x > course::FLAG);
    trip.ticks += u32::from(!trip.arrived);
}
