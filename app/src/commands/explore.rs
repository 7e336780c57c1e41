use serde_json::json;
use verbatick_core::suggest;
use verbatick_replay::{ExploreOptions, Found, record, write_atomically};

use super::arguments::Explore;
use super::context::Context;
use crate::Failure;
use crate::console::progress_bar;
use crate::failure::Status;

pub(super) fn explore(context: &Context, arguments: &Explore) -> Result<Status, Failure> {
    let started = context.start(&arguments.start, 0)?;
    let sim = &started.sim;
    let mut options = ExploreOptions::default();
    options.seed = arguments.start.seed.unwrap_or(0);
    options.search_ticks = arguments.ticks.unwrap_or(options.search_ticks);
    options.shrink_ticks = arguments.shrink_ticks.unwrap_or(options.shrink_ticks);
    options.threads = arguments.threads.map_or(options.threads, usize::from);
    if let Some(goal) = arguments.goal.as_ref().filter(|goal| !sim.goal_names().any(|known| known == *goal)) {
        return Err(Failure::bad_input(format!("--goal: no goal {goal:?}{}", suggest(goal, sim.goal_names()))));
    }
    if arguments.no_goals || arguments.goal.is_some() {
        options.goals = Some(arguments.goal.iter().cloned().collect());
    }

    // A panic is a result here, and shrinking meets it thousands of times.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let bar = progress_bar(options.search_ticks.saturating_add(options.shrink_ticks), "ticks");
    let exploration = verbatick_replay::explore(sim, &options, &mut |ticks| bar.set_position(ticks));
    bar.finish_and_clear();
    std::panic::set_hook(usual_hook);

    let (searched, traits) = (exploration.ticks, exploration.traits);
    let Some(discovery) = exploration.discovery else {
        let text = format!("nothing found in {searched} ticks, which showed {traits} distinct traits of the state");
        context.report(text, json!({"found": null, "searched": searched, "traits": traits}));
        return Ok(Status::of_check(arguments.goal.is_none()));
    };
    let file = arguments.output.display().to_string();
    // From a fresh start, which has read none of the levels that other branches of the search loaded.
    let bytes = record(
        context.start(&arguments.start, 0)?.sim,
        &discovery.inputs,
        &started.record_options(&arguments.output, None),
    )?;
    write_atomically(&arguments.output, &bytes)?;

    let (tick, original) = (sim.tick() + discovery.inputs.len() as u64, discovery.original_ticks);
    let (kind, name) = match &discovery.found {
        Found::Goal(name) => ("goal", name.to_string()),
        Found::Invariant(name) => ("invariant", name.to_string()),
        other => ("failure", other.to_string()),
    };
    let shrunk = if discovery.minimal { "to a minimum" } else { "as far as --shrink-ticks allowed" };
    let text = format!(
        "{file}: at tick {tick}, {}\n  found after {searched} ticks of search; shrunk from {original} ticks {shrunk}\n  {}",
        discovery.found,
        context.see_it(&file, tick - u64::from(kind == "failure")),
    );
    let json = json!({
        "found": kind, "name": name, "file": file, "tick": tick, "original_ticks": original,
        "minimal": discovery.minimal, "searched": searched, "traits": traits,
    });
    context.report(text, json);
    Ok(Status::of_check(kind == "goal"))
}
