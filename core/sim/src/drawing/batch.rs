//! The commands of one pass, which come in any order and leave sorted.

use verbatick_draw::Command;

/// Where in its pass a command goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    pub(super) layer: i32,
    pub(super) depth: f32,
    /// The innermost clip or group that it is in.
    pub(super) scope: Option<u32>,
}

impl Place {
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        // Adding zero turns −0 into 0.
        self.layer.cmp(&other.layer).then((self.depth + 0.0).total_cmp(&(other.depth + 0.0)))
    }
}

/// A clip or a group.
struct Scope {
    outer: Option<u32>,
    push: Command,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) commands: Vec<Command>,
    /// Each place with the index of its first command. Commands in a row at one place stay together.
    runs: Vec<(Place, u32)>,
    scopes: Vec<Scope>,
}

impl Batch {
    #[inline(always)]
    pub(super) fn push(&mut self, place: Place, command: Command) {
        if self.runs.last().is_none_or(|(last, _)| *last != place) {
            self.runs.push((place, self.commands.len() as u32));
        }
        self.commands.push(command);
    }

    /// Makes a scope that `push` begins, within `outer`.
    pub(super) fn open(&mut self, outer: Option<u32>, push: Command) -> u32 {
        self.scopes.push(Scope { outer, push });
        self.scopes.len() as u32 - 1
    }

    pub(super) fn clear(&mut self) {
        self.commands.clear();
        self.runs.clear();
        self.scopes.clear();
    }

    /// Empties the batch into `sorted`, which is empty.
    pub(super) fn finish(&mut self, sorted: &mut Vec<Command>) {
        if self.scopes.is_empty() && self.runs.is_sorted_by(|a, b| a.0.order(&b.0).is_le()) {
            std::mem::swap(&mut self.commands, sorted);
            return self.clear();
        }
        let ends = self.runs.iter().skip(1).map(|(_, start)| *start).chain([self.commands.len() as u32]);
        let mut runs: Vec<_> = self.runs.iter().zip(ends).map(|((place, start), end)| (*place, *start, end)).collect();
        runs.sort_by(|a, b| a.0.order(&b.0));
        let mut open = Vec::new();
        for (place, start, end) in runs {
            self.enter(place.scope, &mut open, sorted);
            let run = self.commands[start as usize..end as usize].iter_mut();
            sorted.extend(run.map(|command| std::mem::replace(command, Command::PopClip)));
        }
        self.enter(None, &mut open, sorted);
        self.clear();
    }

    /// Pops and pushes whatever makes `scope` the innermost of those that are `open`.
    fn enter(&self, scope: Option<u32>, open: &mut Vec<u32>, out: &mut Vec<Command>) {
        if open.last().copied() == scope {
            return;
        }
        let mut wanted: Vec<_> = std::iter::successors(scope, |inner| self.scopes[*inner as usize].outer).collect();
        wanted.reverse();
        let shared = open.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        let push_of = |scope: &u32| &self.scopes[*scope as usize].push;
        out.extend(open[shared..].iter().rev().map(|scope| match push_of(scope) {
            Command::PushGroup(_) => Command::PopGroup,
            _ => Command::PopClip,
        }));
        out.extend(wanted[shared..].iter().map(push_of).cloned());
        *open = wanted;
    }
}
