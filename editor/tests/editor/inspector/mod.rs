//! The inspector.

mod collections;
mod fields;
mod guidance;
mod monkey;
mod watching;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use verbatick_core::{Game, Handle, Sound};
use verbatick_draw::{Color, Image};
use verbatick_ecs::{Component, Entity};
use verbatick_editor::{Driver, Input};
use verbatick_math::{Vec2, vec2};

use crate::yard::{Yard, edit, named, select};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Calm,
    Wary(f32),
    Chasing { prey: Entity, trail: Color },
    Both(Box<Mood>, Box<Mood>),
}

/// It has no default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Guard {
    speed: f32,
    lives: u8,
    seed: u64,
    awake: bool,
    motto: String,
    mood: Mood,
    post: Option<Vec2>,
    friend: Option<Entity>,
    badge: Option<Handle<Image>>,
    cry: Handle<Sound>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Bag {
    route: Vec<Vec2>,
    loot: BTreeMap<String, u32>,
    tags: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rules {
    pace: f32,
    hard: bool,
    heights: Vec<u32>,
}

fn game(yard: &Yard) -> Game {
    yard.game().component::<Guard>("guard").component_with_defaults::<Bag>("bag").resource::<Rules>("rules")
}

/// The hero is selected, and has been given this component.
fn hero_with(game: Game, component: &str) -> Driver {
    let mut driver = edit(game);
    select(&mut driver, "hero");
    add(&mut driver, component);
    driver
}

fn add(driver: &mut Driver, component: &str) {
    driver.click("Add component").send(Input::Text(component)).wait(1).click(&format!("choose {component}"));
}

fn choose(driver: &mut Driver, button: &str, choice: &str) {
    driver.click(button).click(&format!("choose {choice}"));
}

fn drag_by(driver: &mut Driver, field: &str, points: f32) {
    let from = driver.find(field).center();
    driver.drag(from, from + vec2(points, 0.0));
}

fn of<T: Component>(driver: &Driver, name: &str) -> T {
    driver.world().get::<T>(named(driver, name)).unwrap().clone()
}

fn has_landmark(driver: &Driver, name: &str) -> bool {
    driver.sights().iter().any(|(known, _)| known == name)
}

/// Turns the wheel over the inspector until a landmark is well in view.
#[track_caller]
fn scroll_to(driver: &mut Driver, name: &str) {
    let over = driver.find("tab Resources").center() + vec2(0.0, 200.0);
    for _ in 0..100 {
        if has_landmark(driver, name) && driver.find(name).size().y > 15.0 {
            return;
        }
        driver.point_at(over).send(Input::Wheel(vec2(0.0, 3.0))).wait(20);
    }
    panic!("{name:?} never comes into view");
}
