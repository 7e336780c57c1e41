use verbatick::prelude::*;
use verbatick::{BackendChoice, Failure, Renderer, TickInput};

/// The middle row of a white view at each tick of a change of state: `#` where it is black, `+` where it is grey.
fn rows(curtain: Curtain) -> Result<Vec<String>, Failure> {
    let game = Game::new("curtains", 16, 2).state("a", GameState::new()).state("b", GameState::new());
    let game = game.draw(|canvas: &mut Canvas| _ = canvas.ui().rect(Rect::new(0.0, 0.0, 16.0, 2.0)));
    let mut sim = Sim::new(&game, 0)?;
    let mut renderer = Renderer::new(&sim, BackendChoice::Software)?;
    sim.world_mut().resource_mut::<GameStates>().switch_with("b", curtain);
    let mut rows = Vec::new();
    for _ in 0..9 {
        sim.step(&TickInput::idle())?;
        let frame = renderer.render(&sim, 0, uvec2(16, 2))?;
        let shade = |x| match frame.pixel(x, 0)[0] {
            0..32 => '#',
            32..224 => '+',
            _ => '.',
        };
        rows.push((0..16).map(shade).collect());
    }
    Ok(rows)
}

const SECONDS: f32 = 8.0 / 60.0;

#[test]
fn a_wipe_closes_and_opens_in_one_direction() -> TestResult {
    let rightward = [
        "................",
        "####............",
        "########........",
        "############....",
        "################",
        "....############",
        "........########",
        "............####",
        "................",
    ];
    assert_eq!(rows(Curtain::wipe(SECONDS, Vec2::X))?, rightward);
    assert_eq!(rows(Curtain::wipe(SECONDS, -Vec2::X))?, rightward.map(|row| String::from_iter(row.chars().rev())));
    Ok(())
}

#[test]
fn an_iris_closes_on_its_point_and_opens_from_the_middle() -> TestResult {
    let expected = [
        "................",
        "............####",
        "........########",
        "....############",
        "################",
        "######....######",
        "####........####",
        "##............##",
        "................",
    ];
    assert_eq!(rows(Curtain::iris(SECONDS, vec2(0.0, 1.0)))?, expected);
    Ok(())
}
