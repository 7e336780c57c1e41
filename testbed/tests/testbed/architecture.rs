//! The crates depend on each other as the table in ARCHITECTURE.md says, and in no other way.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

const PAGE: &str = include_str!("../../../ARCHITECTURE.md");

/// The workspace's packages, as cargo describes them.
fn packages() -> Vec<Value> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"].as_array().unwrap().clone()
}

/// A crate as the column "Uses" names it, if it is one of ours.
fn short_name(name: &str) -> Option<&str> {
    if name == "verbatick" { Some("app") } else { name.strip_prefix("verbatick-") }
}

/// Each crate of the table, in order, with those that it uses.
fn rows(page: &str) -> Vec<(&str, BTreeSet<&str>)> {
    let section = page.split("\n## ").find(|section| section.starts_with("Crates\n")).unwrap();
    let rows = section.lines().filter_map(|line| {
        let [_, _, name, _, uses, _] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else { return None };
        Some((short_name(name.trim_matches('`'))?, uses.split(", ").filter(|used| !used.is_empty()).collect()))
    });
    rows.collect()
}

fn faults(page: &str, packages: &[Value]) -> Vec<String> {
    let (rows, mut faults) = (rows(page), Vec::new());
    let place = |name: &str| rows.iter().position(|(listed, _)| *listed == name);
    for package in packages {
        let name = package["name"].as_str().and_then(short_name).unwrap();
        let Some(row) = place(name) else {
            faults.push(format!("{name} has no row"));
            continue;
        };
        let mut used = BTreeSet::new();
        for dependency in package["dependencies"].as_array().unwrap() {
            let Some(other) = dependency["name"].as_str().and_then(short_name) else { continue };
            if dependency["kind"] != "dev" {
                used.insert(other);
            }
            if place(other) > Some(row) {
                faults.push(format!("{name} uses {other}, which is below it"));
            }
        }
        let listed = &rows[row].1;
        faults.extend(used.difference(listed).map(|other| format!("{name} uses {other}, and its row does not say so")));
        faults.extend(listed.difference(&used).map(|other| format!("{name} does not use {other}")));
    }
    faults
}

#[test]
fn crates_use_what_their_rows_say_and_nothing_below_them() {
    assert_eq!(faults(PAGE, &packages()), [""; 0]);
}

#[test]
fn a_dependency_that_is_added_dropped_or_points_down_is_found_and_so_is_a_new_crate() {
    let with = |change: fn(&mut Value)| {
        let mut packages = packages();
        change(packages.iter_mut().find(|package| package["name"] == "verbatick-physics").unwrap());
        faults(PAGE, &packages)
    };
    fn add(package: &mut Value, name: &str, kind: Option<&str>) {
        package["dependencies"].as_array_mut().unwrap().push(serde_json::json!({"name": name, "kind": kind}));
    }
    assert_eq!(with(|physics| add(physics, "verbatick-ecs", None)), ["physics uses ecs, and its row does not say so"]);
    assert_eq!(with(|physics| add(physics, "verbatick", Some("dev"))), ["physics uses app, which is below it"]);
    assert_eq!(with(|physics| physics["dependencies"] = serde_json::json!([])), ["physics does not use math"]);
    assert_eq!(with(|physics| physics["name"] = "verbatick-fluids".into()), ["fluids has no row"]);
}
