//! Taking the stars, winning, and starting again.

use verbatick::prelude::*;

use super::Hero;

/// How the attempt is going. The level's file sets it, each time that the level starts.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The stars taken.
    pub stars: u32,
    /// The ticks played, until the last star.
    pub ticks: u32,
    /// Whether every star is taken.
    pub won: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Star;

pub(super) fn add(game: Game) -> Game {
    game.button("restart", Key::R)
        .button("restart", PadButton::Start)
        .resource::<Progress>("progress")
        .component::<Star>("star")
        .system(take.after(PHYSICS))
        .system(keep_time.after(PHYSICS))
        .system(restart.after(PHYSICS))
        // A replay that reached a goal must go on reaching it.
        .goal("gather every star", |world| world.resource::<Progress>().won)
}

fn take(
    hits: EventReader<Collision>,
    heroes: Query<&Hero>,
    stars: Query<&Transform, With<Star>>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    // The first entity of a sensor's collision is the sensor.
    for hit in hits.iter().filter(|hit| hit.began() && heroes.contains(hit.b)) {
        let Some(at) = stars.get(hit.a) else { continue };
        commands.despawn(hit.a);
        commands.send(Burst::new(sparkles(), at.position, 24));
        commands.send(Sound::new("star.wav"));
        progress.stars += 1;
    }
}

fn sparkles() -> ParticleEffect {
    let effect = ParticleEffect::default().with_life(0.3..0.7).with_speed(60.0..180.0).with_drag(3.0);
    effect.with_colors([Color::WHITE, Color::YELLOW, Color::TRANSPARENT])
}

fn keep_time(stars: Query<&Star>, mut progress: ResMut<Progress>) {
    progress.won = stars.is_empty();
    progress.ticks += u32::from(!progress.won);
}

fn restart(input: Input, mut level: ResMut<Level>) {
    if input.pressed("restart") {
        level.reload();
    }
}
