use verbatick::prelude::*;

/// A name that the engine takes later could clash with one that a game has stored, unless it has the prefix.
#[test]
fn the_manual_lists_every_name_that_the_engine_takes() {
    let sim = Sim::new(&Game::new("empty", 8, 8), 0).unwrap();
    let world = sim.world();
    let kinds: [(_, Vec<_>); 3] = [
        ("components", world.component_names().collect()),
        ("resources", world.resource_names().chain(world.cache_names()).collect()),
        ("events", world.event_names().collect()),
    ];
    for (kind, mut names) in kinds {
        names.retain(|name| !name.starts_with("verbatick."));
        names.sort_unstable();
        names.dedup();
        let row = format!("| {kind} | `{}` |", names.join("`, `"));
        assert!(include_str!("../../../docs/games.md").lines().any(|line| line == row), "docs/games.md lacks:\n{row}");
    }
}
