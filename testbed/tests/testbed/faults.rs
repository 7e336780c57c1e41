use crate::Bench;

fn with_replay() -> Bench {
    let bench = Bench::new();
    bench.ok("duel run --ticks 100 --monkey --record d.replay");
    bench
}

#[test]
fn each_planted_fault_is_traced_to_its_tick_system_entity_and_field() {
    let table = [
        ("static-counter", "audit", 40, Some("apply_damage"), "health.current"),
        ("hash-map", "audit", 40, Some("pick_targets"), "bee.targets["),
        ("clock", "audit", 40, Some("apply_damage"), "health.current"),
        ("serde-skip", "audit", 40, Some("apply_damage"), "health.current"),
        ("shared-arc", "audit", 40, Some("brood"), "bee.honey"),
        ("nan", "audit", 40, Some("brood"), "bee.anger"),
        ("draw-write", "audit", 40, Some("draw_bee"), "bee.times_seen"),
        ("draw-static", "audit", 40, Some("apply_damage"), "health.current"),
        ("first-execution", "audit", 40, Some("apply_damage"), "health.current"),
        ("changed-constant", "bisect --against testbed-", 40, Some("apply_damage"), "health.current"),
        ("changed-constant", "bisect --against d.trace", 40, Some("apply_damage"), "health.current"),
        ("changed-asset", "verify", 0, None, "health.current"),
    ];
    let bench = with_replay();
    bench.ok("duel trace d.replay -o d.trace");
    for (fault, command, tick, system, field) in table {
        let found = bench.run_faulty(fault, &format!("duel {command} d.replay --json")).expect(1).json();
        let (divergence, first) = (&found["divergence"], &found["divergence"]["differences"][0]);
        assert_eq!((divergence["tick"].as_u64(), divergence["system"].as_str()), (Some(tick), system), "{fault}");
        assert_eq!((first["entity"].as_str(), first["name"].as_str()), (Some("1v1"), Some("bee")), "{fault}");
        assert!(first["field"].as_str().unwrap().starts_with(field), "{fault}: {first}");
        bench.ok(&format!("duel {command} d.replay"));
    }
}

#[test]
fn a_report_reads_as_a_sentence_and_says_how_to_look() {
    let bench = with_replay();
    let report = bench.run_faulty("changed-constant", "duel bisect d.replay --against testbed-").expect(1).out;
    let mut expected = vec![
        "d.replay: diverged at tick 40 (0:00.7), in system `apply_damage`",
        "  the other build != this one:",
        "  entity 1v1 \"bee\"   health.current   40 != 35",
        match cfg!(feature = "default") {
            true => "  see it: testbed-changed-constant duel watch d.replay --tick 40",
            false => "  see it: testbed-changed-constant duel shot d.replay --tick 40 -o frame.png",
        },
    ];
    if cfg!(feature = "default") {
        expected.push("  inspect it: testbed-changed-constant duel edit d.replay --against testbed-");
        let report = bench.run_faulty("changed-constant", "duel verify d.replay").expect(1);
        report.says("--tick 40\n  inspect it: testbed-changed-constant duel edit d.replay\n");
    }
    assert_eq!(report.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn bisect_names_a_system_that_changes_something_in_only_one_build() {
    let bench = with_replay();
    bench.build("no-damage");
    for (this, other, values) in [("no-damage", "", "40 != 50"), ("", "no-damage", "50 != 40")] {
        let ran = bench.run_faulty(this, &format!("duel bisect d.replay --against testbed-{other}")).expect(1);
        ran.says("in system `apply_damage`").says(values);
    }
    bench
        .run_faulty("panic", "duel bisect d.replay --against testbed-")
        .expect(1)
        .says("tick 40")
        .says("the planted panic");
}

#[test]
fn bisect_refuses_a_trace_that_is_cut_short_or_of_another_replay() {
    let bench = with_replay();
    bench.ok("duel run --ticks 100 --record idle.replay");
    bench.ok("duel trace d.replay -o d.trace");
    bench.run("duel bisect idle.replay --against d.trace").expect(2).says("the trace of another replay");
    let trace = std::fs::read(bench.path("d.trace")).unwrap();
    std::fs::write(bench.path("d.trace"), &trace[..trace.len() - 9]).unwrap();
    bench.run("duel bisect d.replay --against d.trace").expect(2).says("cut short");
    bench.run("duel bisect d.replay --against d.replay").expect(2).says("neither a trace nor a program");
}

#[test]
fn verify_names_the_first_tick_the_fields_at_the_next_checkpoint_and_a_changed_asset() {
    let bench = Bench::new();
    bench.ok("duel run --ticks 200 --record d.replay --checkpoint-every 1");
    let ran = bench.run_faulty("changed-constant", "duel verify d.replay").expect(1);
    ran.says("diverged at tick 40 ").says("next checkpoint, tick 60").says("\"bee\"   health.current   40 != 35");
    bench.run_faulty("changed-asset", "duel verify d.replay").expect(1).says("the asset arena.json has changed");
}

#[test]
fn bless_renews_the_bits_keeps_the_inputs_and_refuses_a_lost_goal() {
    let bench = with_replay();
    let original = std::fs::read(bench.path("d.replay")).unwrap();
    bench.ok("duel bless d.replay").says("unchanged");
    bench.run_faulty("no-damage", "duel verify --outcome d.replay").expect(1).says("\"hurt the bee\" is not reached");
    bench.run_faulty("no-damage", "duel bless d.replay").expect(1).says("not blessed");
    bench.run_faulty("panic", "duel bless d.replay").expect(1).says("the planted panic");
    assert_eq!(std::fs::read(bench.path("d.replay")).unwrap(), original);

    bench.run_faulty("changed-constant", "duel verify --outcome d.replay").expect(0);
    bench.run_faulty("changed-constant", "duel bless d.replay").expect(0).says("renewed");
    bench.run_faulty("changed-constant", "duel verify d.replay").expect(0);
    bench.run("duel verify d.replay").expect(1);
    bench.ok("duel bless d.replay");
    assert_eq!(std::fs::read(bench.path("d.replay")).unwrap(), original);
}

#[test]
fn a_panic_leaves_a_replay_that_reproduces_it() {
    let bench = Bench::new();
    let ran = bench.run_faulty("panic", "duel run --ticks 100 --monkey").expect(1).says("tick 40: in system `brood`");
    let replay = ran.err.lines().find_map(|line| line.strip_prefix("  replay: ")).unwrap();
    bench.run_with("panic", &["duel", "verify", replay]).expect(1).says("failed at tick 40 ").says("the planted panic");
    assert_eq!(bench.run_with("panic", &["duel", "dump", replay]).expect(0).json()["tick"], 39);
    bench.run_with("", &["duel", "verify", replay]).expect(0).says("no longer happens");
}
