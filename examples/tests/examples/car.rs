use verbatick::prelude::*;
use verbatick_examples::car::{Chassis, Trip, game};

use crate::keep_replay;

fn car(world: &World) -> Transform {
    *world.query::<&Transform>().with::<Chassis>().single().unwrap()
}

#[test]
fn the_car_crosses_the_hills_and_the_bridge_to_the_flag() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    play.wait(20)?.hold("drive", 1.0).until(900, |world| car(world).position.x > 2240.0)?;
    let on_the_bridge = car(play.world()).position.y;
    assert!((-20.0..30.0).contains(&on_the_bridge), "the bridge should sag, and hold: {on_the_bridge}");
    play.golden("car")?;
    play.until(900, |world| world.resource::<Trip>().arrived)?.release("drive").wait(60)?;
    assert!(car(play.world()).angle.abs() < 0.5);
    keep_replay(&play, "car/flag.replay")?;

    play.press("rescue")?;
    assert!(car(play.world()).position.x < 201.0 && !play.resource::<Trip>().arrived);
    Ok(())
}
