//! Putting systems in order.
//!
//! Indices and registration give a natural order. A constraint then moves only the system that states it: `after` makes
//! it wait, and `before` lets its target pull it forward.

use super::config::{Placement, Target};
use crate::error::Result;
use crate::{Error, ErrorKind, GroupConfig, System};

/// A group or an ungrouped system, by its place in the builder.
#[derive(Clone, Copy)]
pub(super) enum Item {
    System(usize),
    SystemGroup(usize),
}

/// A group's start and end are nodes too, so that even an empty group has a place.
#[derive(Clone, Copy, PartialEq)]
enum Point {
    System(usize),
    Start(usize),
    End(usize),
}

struct Node {
    point: Point,
    waits_for: Vec<usize>,
    pulls: Vec<usize>,
}

impl Node {
    fn predecessors(&self) -> impl Iterator<Item = usize> {
        self.waits_for.iter().chain(&self.pulls).copied()
    }
}

struct Graph<'a> {
    systems: &'a [System],
    groups: &'a [GroupConfig],
    /// In natural order.
    nodes: Vec<Node>,
}

/// The numbers of `systems`, in the order in which they run.
pub(super) fn order(systems: &[System], groups: &[GroupConfig], items: &[Item]) -> Result<Vec<usize>> {
    let mut graph = Graph { systems, groups, nodes: Vec::new() };
    graph.add_in_natural_order(items);
    graph.add_constraints()?;
    graph.sort()
}

impl<'a> Graph<'a> {
    fn placement(&self, point: Point) -> &'a Placement {
        match point {
            Point::System(system) => &self.systems[system].placement,
            Point::Start(group) | Point::End(group) => &self.groups[group].placement,
        }
    }

    fn describe(&self, node: usize) -> String {
        match self.nodes[node].point {
            Point::System(system) => format!("`{}`", self.systems[system].name),
            Point::Start(group) | Point::End(group) => format!("group `{}`", self.groups[group].group.name()),
        }
    }

    fn add(&mut self, point: Point, pulls: Vec<usize>) -> usize {
        self.nodes.push(Node { point, waits_for: Vec::new(), pulls });
        self.nodes.len() - 1
    }

    fn add_in_natural_order(&mut self, items: &[Item]) {
        let to_point = |item: &Item| match *item {
            Item::System(system) => Point::System(system),
            Item::SystemGroup(group) => Point::Start(group),
        };
        let mut points: Vec<_> = items.iter().map(to_point).collect();
        points.sort_by_key(|&point| self.placement(point).index.unwrap_or(0));
        for point in points {
            let start = self.add(point, Vec::new());
            let Point::Start(group) = point else { continue };
            let is_member = |&system: &usize| self.systems[system].group == Some(self.groups[group].group);
            let mut members: Vec<_> = (0..self.systems.len()).filter(is_member).map(Point::System).collect();
            members.sort_by_key(|&point| self.placement(point).index.unwrap_or(0));
            for member in members {
                self.add(member, vec![start]);
            }
            self.add(Point::End(group), (start..self.nodes.len()).collect());
        }
    }

    fn add_constraints(&mut self) -> Result<()> {
        for node in 0..self.nodes.len() {
            let point = self.nodes[node].point;
            if !matches!(point, Point::End(_)) {
                for target in &self.placement(point).after {
                    let targets = self.resolve(node, "after", target, Point::End)?;
                    self.nodes[node].waits_for.extend(targets);
                }
            }
            if !matches!(point, Point::Start(_)) {
                for target in &self.placement(point).before {
                    for target in self.resolve(node, "before", target, Point::Start)? {
                        self.nodes[target].pulls.push(node);
                    }
                }
            }
        }
        Ok(())
    }

    fn resolve(&self, node: usize, relation: &str, target: &Target, side: fn(usize) -> Point) -> Result<Vec<usize>> {
        let is_target = |&other: &usize| match (target, self.nodes[other].point) {
            (Target::Function(id, _), Point::System(system)) => self.systems[system].function_id == *id,
            (Target::SystemGroup(wanted), point @ (Point::Start(group) | Point::End(group))) => {
                self.groups[group].group == *wanted && point == side(group)
            }
            _ => false,
        };
        let found: Vec<_> = (0..self.nodes.len()).filter(is_target).collect();
        if found.is_empty() {
            let target = match target {
                Target::SystemGroup(group) => format!("group `{}`", group.name()),
                Target::Function(_, name) => format!("`{name}`"),
            };
            let message = format!("{} runs {relation} {target}, which is not in the schedule", self.describe(node));
            return Err(Error::new(ErrorKind::Schedule, message));
        }
        Ok(found)
    }

    fn sort(&self) -> Result<Vec<usize>> {
        let mut done = vec![false; self.nodes.len()];
        let mut systems = Vec::new();
        while let Some(first) = done.iter().position(|done| !done) {
            let batch = (first..done.len()).filter(|&node| !done[node]).find_map(|node| self.batch(node, &done));
            for node in batch.ok_or_else(|| self.cycle(first, &done))? {
                done[node] = true;
                if let Point::System(system) = self.nodes[node].point {
                    systems.push(system);
                }
            }
        }
        Ok(systems)
    }

    /// The node and all that it pulls forward, in order; or `None` if one of them must wait for something else.
    fn batch(&self, node: usize, done: &[bool]) -> Option<Vec<usize>> {
        let mut pulled = vec![node];
        let mut visited = 0;
        while let Some(&next) = pulled.get(visited) {
            for &other in &self.nodes[next].pulls {
                if !done[other] && !pulled.contains(&other) {
                    pulled.push(other);
                }
            }
            visited += 1;
        }
        pulled.sort_unstable();
        let mut batch = Vec::new();
        while !pulled.is_empty() {
            let is_free =
                |&node: &usize| self.nodes[node].predecessors().all(|other| done[other] || batch.contains(&other));
            let next = pulled.iter().position(is_free)?;
            batch.push(pulled.remove(next));
        }
        Some(batch)
    }

    /// When nothing can run, every node left has a predecessor left, so walking back must come round.
    fn cycle(&self, mut node: usize, done: &[bool]) -> Error {
        let mut walk = Vec::new();
        while !walk.contains(&node) {
            walk.push(node);
            node = self.nodes[node].predecessors().find(|&other| !done[other]).expect("the node is blocked");
        }
        let mut names: Vec<_> =
            walk.iter().skip_while(|&&other| other != node).map(|&node| self.describe(node)).collect();
        names.dedup();
        if names.len() == 1 || names.first() != names.last() {
            names.push(self.describe(node));
        }
        Error::new(ErrorKind::Schedule, format_args!("the order has a cycle: {}", names.join(" runs after ")))
    }
}
