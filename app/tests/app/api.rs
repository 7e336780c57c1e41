//! What holds of the API as a whole.

use verbatick::draw::ColorMatrix;
use verbatick::prelude::*;
use verbatick::{PhysicsError, ecs};

#[test]
fn what_a_game_holds_can_be_printed() -> TestResult {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Printed(String);
    fn print(scale: Res<TimeScale>, names: Query<&Name>, input: Input, mut printed: ResMut<Printed>) {
        printed.0 = format!("{scale:?} {names:?} {input:?}");
    }
    let system: ecs::System = print.into_system();
    assert_eq!(format!("{system:?}"), r#"System("print")"#);
    let game = Game::new("printer", 8, 8).resource::<Printed>("printed").system(system);
    assert_eq!(format!("{game:?}"), r#"Game { name: "printer", .. }"#);
    let mut play = Harness::new(game, Seed(0))?;
    assert_eq!(play.wait(1)?.resource::<Printed>().0, "TimeScale(1.0) Query { .. } Input { .. }");
    assert_eq!(format!("{play:?}"), "Harness { .. }");
    Ok(())
}

#[test]
fn the_error_of_a_bad_shape_has_a_name() {
    let error: PhysicsError = Shape::circle(-1.0).check().unwrap_err();
    assert!(error.to_string().contains("radius"), "{error}");
}

#[test]
fn a_body_spins_and_floats_as_it_was_built_to() -> TestResult {
    let body = Body::dynamic().with_angular_velocity(2.0).with_gravity_scale(0.0);
    let mut sim = Sim::new(&Game::new("top", 8, 8), 0)?;
    let top = sim.world_mut().spawn((Transform::IDENTITY, body, Collider::circle(4.0)));
    (0..30).try_for_each(|_| sim.step(&verbatick::TickInput::idle()))?;
    let pose = sim.world().get::<Transform>(top).unwrap();
    assert!(pose.position == Vec2::ZERO && (pose.angle - 1.0).abs() < 0.01, "{pose:?}");
    Ok(())
}

#[test]
fn brightness_scales_each_channel() {
    let rows = [[0.5, 0.0, 0.0, 0.0], [0.0, 0.5, 0.0, 0.0], [0.0, 0.0, 0.5, 0.0]];
    assert_eq!(ColorMatrix::brightness(0.5), ColorMatrix::new(rows));
}
