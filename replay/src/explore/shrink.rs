//! Makes found input shorter and plainer, while it still finds the same thing.

use verbatick_core::{InputSource, Sim, TickInput};
use verbatick_math::Vec2;

use super::{Discovery, Found, Judge};

pub(super) fn shrink(
    start: &Sim,
    judge: &Judge,
    discovery: Discovery,
    budget: u64,
    progress: &mut dyn FnMut(u64),
) -> Discovery {
    let mut shrinker = Shrinker { start, judge, best: discovery, spent: 0, budget, progress };
    while shrinker.has_budget() && !shrinker.best.minimal {
        let before = shrinker.best.inputs.clone();
        let mut span = before.len().next_power_of_two() / 2;
        while span > 0 {
            shrinker.sweep(&mut |inputs, at| drop_ticks(inputs, at, span).into_iter().collect(), span.div_ceil(2));
            if span == 16 || span == 1 {
                shrinker.sweep(&mut undo_changes, 1);
            }
            span /= 2;
        }
        shrinker.best.minimal = shrinker.has_budget() && shrinker.best.inputs == before;
    }
    shrinker.best
}

struct Shrinker<'a> {
    start: &'a Sim,
    judge: &'a Judge<'a>,
    best: Discovery,
    spent: u64,
    budget: u64,
    progress: &'a mut dyn FnMut(u64),
}

/// Gives simpler inputs to try in place of those from a tick on.
type Edits<'a> = &'a mut dyn FnMut(&[TickInput], usize) -> Vec<Vec<TickInput>>;

impl Shrinker<'_> {
    fn has_budget(&self) -> bool {
        self.spent < self.budget
    }

    /// Goes through the run once, trying edits at every `stride`th tick. What lies before an edit is not run again.
    fn sweep(&mut self, edits: Edits, stride: usize) {
        let (mut sim, mut at) = (self.start.clone(), 0);
        while at < self.best.inputs.len() && self.has_budget() {
            sim.share_state();
            if edits(&self.best.inputs, at).into_iter().any(|rest| self.try_rest(&sim, at, rest)) {
                continue;
            }
            for input in self.best.inputs.iter().skip(at).take(stride) {
                self.spent += 1;
                if sim.step(input).is_err() {
                    return;
                }
            }
            at += stride;
            (self.progress)(self.spent);
        }
    }

    fn try_rest(&mut self, from: &Sim, at: usize, mut rest: Vec<TickInput>) -> bool {
        let mut sim = from.clone();
        let ending =
            rest.iter().enumerate().find_map(|(index, input)| Some((index, self.judge.step(&mut sim, input)?)));
        self.spent += ending.as_ref().map_or(rest.len(), |(index, _)| *index) as u64 + 1;
        let Some((last, found)) = ending.filter(|(_, found)| alike(found, &self.best.found)) else { return false };
        rest.truncate(last + 1);
        self.best.inputs.splice(at.., rest);
        self.best.found = found;
        true
    }
}

/// Two failures are the same one if their messages differ only in their numbers.
fn alike(a: &Found, b: &Found) -> bool {
    let words = |message: &str| message.replace(|c: char| c.is_ascii_digit() || c == '-' || c == '.', "");
    match (a, b) {
        (Found::Failure(a), Found::Failure(b)) => words(a) == words(b),
        _ => a == b,
    }
}

fn drop_ticks(inputs: &[TickInput], at: usize, span: usize) -> Option<Vec<TickInput>> {
    inputs.get(at + span..).filter(|rest| !rest.is_empty()).map(<[_]>::to_vec)
}

/// For each control that changes at a tick: the run without that press, or without that change.
fn undo_changes(inputs: &[TickInput], at: usize) -> Vec<Vec<TickInput>> {
    let idle = TickInput::idle();
    let (before, now) = (at.checked_sub(1).map_or(&idle, |previous| &inputs[previous]), &inputs[at]);
    let mut edits = Vec::new();
    let mut edit_while = |same: &dyn Fn(&TickInput) -> bool, change: &dyn Fn(&mut TickInput)| {
        let mut rest = inputs[at..].to_vec();
        rest.iter_mut().take_while(|input| same(input)).for_each(change);
        edits.push(rest);
    };
    let typing = |input: &TickInput| (input.text().to_owned(), input.edit());
    if typing(now) != typing(&idle) {
        edit_while(&|input| typing(input) == typing(now), &|input| {
            input.set_text("");
            input.set_edit(None);
        });
    }
    if now.composition().is_some() && now.composition() != before.composition() {
        edit_while(&|input| input.composition().is_some(), &|input| input.set_composition(None));
    }
    for (player, given) in now.players().iter().enumerate() {
        if given.wheel() != Vec2::ZERO {
            let same = |input: &TickInput| input.player(player).wheel() == given.wheel();
            edit_while(&same, &|input| input.player_mut(player).set_wheel(Vec2::ZERO));
        }
        if given.has_pad() && !before.player(player).has_pad() {
            edit_while(&|input| input.player(player).has_pad(), &|input| input.player_mut(player).set_has_pad(false));
        }
        for (finger, (was, is)) in before.player(player).touches().into_iter().zip(given.touches()).enumerate() {
            if was.is_none() && is.is_some() {
                let down = |input: &TickInput| input.player(player).touches()[finger].is_some();
                edit_while(&down, &|input| input.player_mut(player).set_touch(finger, None));
            }
        }
        for (action, value, _) in
            given.active().filter(|(action, value, _)| before.player(player).value(*action) != *value)
        {
            let same = |input: &TickInput| input.player(player).value(action) == value;
            edit_while(&same, &|input| input.player_mut(player).set(action, 0.0, InputSource::default()));
        }
        let (was, is) = (before.player(player).pointer(), given.pointer());
        if was != is {
            edit_while(&|input| input.player(player).pointer() == is, &|input| {
                input.player_mut(player).set_pointer(was)
            });
        }
    }
    edits
}
