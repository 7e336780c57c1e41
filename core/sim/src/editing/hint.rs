//! What a game tells the inspector about its fields.

use std::collections::BTreeMap;
use std::ops::{Bound, RangeBounds};

use verbatick_ecs::{Wanted, World};

use super::forms::{Forms, Turn, further};
use crate::{Game, suggest};

const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// How the editor shows a field. See [`Game::hint`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Hint {
    #[doc(hidden)]
    pub label: Option<&'static str>,
    #[doc(hidden)]
    pub range: Option<(f64, f64)>,
    #[doc(hidden)]
    pub step: Option<f64>,
    #[doc(hidden)]
    pub is_angle: bool,
}

impl Hint {
    /// A hint that says nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows this in place of the field's name.
    pub fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// Stops a drag at the ends of `range`, and refuses a number that is typed outside it. An end may be open, as in
    /// `0.0..`.
    pub fn range(self, range: impl RangeBounds<f64>) -> Self {
        let end = |bound: Bound<&f64>, inward: fn(f32) -> f32, open| match bound {
            Bound::Included(end) => *end,
            // Far enough in that an `f32` does not round back to it.
            Bound::Excluded(end) => inward(*end as f32).into(),
            Bound::Unbounded => open,
        };
        let least = end(range.start_bound(), f32::next_up, f64::NEG_INFINITY);
        Self { range: Some((least, end(range.end_bound(), f32::next_down, f64::INFINITY))), ..self }
    }

    /// Makes a drag move in multiples of `step`.
    pub fn step(self, step: f64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Shows radians as degrees. The range and the step stay in radians.
    pub fn angle(self) -> Self {
        Self { is_angle: true, ..self }
    }

    fn check(&self, path: &str, world: &World, forms: &mut Forms) -> Result<(), String> {
        if let Some((least, most)) = self.range.filter(|(least, most)| !(*least..=*most).contains(least)) {
            return Err(format!("the range from {least} to {most} holds no number"));
        }
        if let Some(step) = self.step.filter(|step| !(step.is_finite() && *step > 0.0)) {
            return Err(format!("the step is {step}, and must be above 0"));
        }
        let names = || world.component_names().chain(world.resource_names());
        let roots = world.component_names().map(|name| (name, Turn::Component(name)));
        let roots = roots.chain(world.resource_names().map(|name| (name, Turn::Resource(name))));
        let mut outcome = Err(format!(
            "no component or resource has that name{}",
            suggest(path.split('.').next().unwrap_or(path), names())
        ));
        for (name, root) in roots {
            if let Some(rest) = path.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('.')) {
                let steps = Vec::from_iter(rest.split('.').skip(1));
                outcome = outcome.or_else(|_| self.follow(world, forms, &[root], &steps));
            }
        }
        outcome
    }

    fn follow(&self, world: &World, forms: &mut Forms, route: &[Turn], steps: &[&str]) -> Result<(), String> {
        // A type that reads itself by hand cannot be seen into, and is given the benefit of the doubt.
        let Some(wanted) = forms.at(world, route).map(|form| form.wanted) else { return Ok(()) };
        let mut on = |turn, steps: &[&str]| self.follow(world, forms, &further(route, turn), steps);
        let is_for_numbers = self.range.is_some() || self.step.is_some() || self.is_angle;
        match (wanted, steps) {
            (Wanted::Any, _) => Ok(()),
            // A list of itself would have no end.
            _ if route.len() > 64 => Ok(()),
            (Wanted::Option, _) => on(Turn::Some, steps),
            (Wanted::List, _) => on(Turn::Item, steps),
            (Wanted::Map, _) => on(Turn::Entry, steps),
            (Wanted::Bool | Wanted::Text | Wanted::Unit, []) if is_for_numbers => {
                Err("it is no number, so it takes only a label".into())
            }
            (_, []) => Ok(()),
            (Wanted::Struct(known) | Wanted::Enum(known), [step, rest @ ..]) => {
                let is_struct = matches!(wanted, Wanted::Struct(_));
                let Some(&name) = known.iter().find(|name| *name == step) else {
                    let kind = if is_struct { "field" } else { "variant" };
                    return Err(format!("there is no {kind} `{step}`; the {kind}s are `{}`", known.join("`, `")));
                };
                on(if is_struct { Turn::Field(name.into()) } else { Turn::Variant(name.into()) }, rest)
            }
            (Wanted::Tuple(len @ 1..), [step, rest @ ..]) => {
                match AXES.iter().take(len).position(|axis| axis == step) {
                    Some(axis) if on(Turn::Part(axis, len), rest).is_ok() => Ok(()),
                    _ => (0..len).map(|part| on(Turn::Part(part, len), steps)).reduce(Result::or).unwrap_or(Ok(())),
                }
            }
            (_, [step, ..]) => Err(format!("there is no field `{step}`")),
        }
    }
}

/// # Editor hints
impl Game {
    /// Says how the inspector shows a component, a resource or a field, such as `"walker.speed"`.
    ///
    /// A path names fields and variants, and passes through options, lists and maps without a word. A range, a step or
    /// an angle holds for every number under it.
    ///
    /// ```
    /// # use verbatick_core::{Game, Hint};
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// struct Walker {
    ///     speed: f32,
    /// }
    ///
    /// let game = Game::new("town", 320, 180)
    ///     .component::<Walker>("walker")
    ///     .hint("walker.speed", Hint::new().label("top speed").range(0.0..=300.0).step(5.0));
    /// ```
    pub fn hint(mut self, path: &'static str, hint: Hint) -> Self {
        self.editing.hints.push((path, hint));
        self
    }

    /// The engine's hints, and over them the game's.
    #[doc(hidden)]
    pub fn hints(&self) -> BTreeMap<&'static str, Hint> {
        super::engine_hints::all().chain(self.editing.hints.iter().copied()).collect()
    }
}

pub(super) fn mistakes(hints: &[(&'static str, Hint)], world: &World) -> Vec<String> {
    let mut forms = Forms::default();
    let mistake = |(path, hint): &(&str, Hint)| {
        hint.check(path, world, &mut forms).err().map(|cause| format!("the hint for {path:?}: {cause}"))
    };
    hints.iter().filter_map(mistake).collect()
}
