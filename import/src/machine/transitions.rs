use verbatick_core::{Machine, Transition};

use super::Reader;
use crate::document::is_text;
use crate::json::Json;
use crate::walk::{At, Fields, Range};

impl Reader<'_> {
    pub(super) fn read_transition(&mut self, at: &At) {
        let Some(fields) = at.fields(&["from", "to", "on", "test", "guard", "after", "afterClip", "priority"]) else {
            return;
        };
        let [from, to] = ["from", "to"].map(|key| match fields.required(key)? {
            any if key == "from" && is_text(&any, Machine::ANY) => Some(Machine::ANY),
            state => state.reference("state", &self.states),
        });
        // It is read even without its ends, for the sake of its other mistakes.
        let transition = Transition::new(from.unwrap_or_default(), to.unwrap_or_default());
        let transition = self.with_conditions(transition, &fields);
        self.change(|machine| machine.transition(transition));
    }

    fn with_conditions(&self, mut transition: Transition, fields: &Fields) -> Transition {
        if let Some(event) = fields.text("on") {
            transition = transition.on(event);
        }
        if let Some(seconds) = fields.number("after", Range::NotNegative) {
            transition = transition.after(seconds);
        }
        if fields.boolean("afterClip") == Some(true) {
            transition = transition.after_clip();
        }
        if let Some(priority) = fields.get("priority").and_then(|priority| read_priority(&priority)) {
            transition = transition.priority(priority);
        }
        for at in fields.get("test").iter().flat_map(At::one_or_many) {
            let Some(test) = at.text() else { continue };
            match self.machine.check_test(test) {
                Ok(()) => transition = transition.test(test),
                Err(cause) => at.report(|| cause),
            }
        }
        for at in fields.get("guard").iter().flat_map(At::one_or_many) {
            let Some(text) = at.text() else { continue };
            let negated = text.strip_prefix('!');
            match self.vocabulary.guard(negated.unwrap_or(text)) {
                Ok(guard) if negated.is_some() => transition = transition.unless(guard),
                Ok(guard) => transition = transition.when(guard),
                Err(cause) => at.report(|| cause),
            }
        }
        transition
    }
}

fn read_priority(at: &At) -> Option<i32> {
    match at.node.json {
        Json::Integer(priority @ -1_000_000_000..=1_000_000_000) => Some(priority as i32),
        _ => at.expected("a whole number between -1e9 and 1e9"),
    }
}
