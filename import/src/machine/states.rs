use std::collections::BTreeSet;

use verbatick_core::Machine;

use super::Reader;
use crate::json::Json;
use crate::walk::{At, Fields};

impl Reader<'_> {
    /// Reads the `states` and `initial` of the file, or of the state `parent`.
    pub(super) fn read_states(&mut self, owner: &Fields, parent: Option<&str>) {
        let Some(listed) = owner.get("states") else {
            if let Some(initial) = owner.get("initial") {
                initial.report(|| "there are no \"states\" here to start in".into());
            }
            return;
        };
        if matches!(&listed.node.json, Json::Object(members) if members.is_empty()) {
            listed.report(|| "there must be at least one state".into());
        }
        let entries: Vec<_> = listed.entries().collect();
        if entries.is_empty() {
            return;
        }
        // The order of keys means nothing, in JSON or to the digest.
        let names: BTreeSet<String> = entries.iter().map(|(name, _)| (*name).into()).collect();
        let initial = owner.required("initial").and_then(|initial| initial.reference("state", &names));
        let rest = names.iter().map(String::as_str).filter(|name| Some(*name) != initial);
        let ordered = initial.into_iter().chain(rest);
        self.change(|machine| match parent {
            Some(parent) => machine.nest(parent, ordered),
            None => Machine::new(ordered),
        });
        for (name, at) in entries {
            self.read_state(name, &at);
        }
    }

    fn read_state(&mut self, name: &str, at: &At) {
        if name.is_empty() || name == Machine::ANY {
            at.report(|| format!("a state cannot be called {name:?}"));
        } else if !self.states.insert(name.into()) {
            at.report(|| format!("another state is called {name:?}; a name is used once in a whole machine"));
        }
        let Some(fields) = at.fields(&["initial", "states", "clip", "enter", "update", "exit", "requested"]) else {
            return;
        };
        if let Some(clip) = fields.text("clip") {
            self.change(|machine| machine.clip(name, clip));
        }
        if fields.boolean("requested") == Some(true) {
            self.change(|machine| machine.requested([name]));
        }
        for moment in ["enter", "update", "exit"] {
            for named in fields.get(moment).iter().flat_map(At::one_or_many) {
                match named.text().map(|action| self.vocabulary.action(action)) {
                    Some(Ok(action)) => self.change(|machine| match moment {
                        "enter" => machine.on_enter(name, action),
                        "update" => machine.on_update(name, action),
                        _ => machine.on_exit(name, action),
                    }),
                    Some(Err(cause)) => named.report(|| cause),
                    None => {}
                }
            }
        }
        self.read_states(&fields, Some(name));
    }
}

pub(super) fn report_unreachable(owner: &Fields, unreachable: &BTreeSet<&str>) {
    for (name, at) in owner.get("states").iter().flat_map(At::entries) {
        if unreachable.contains(name) {
            at.report(|| format!("nothing leads to state {name:?}; if code requests it, add \"requested\": true"));
        } else if let Some(fields) = at.open_fields() {
            report_unreachable(&fields, unreachable);
        }
    }
}
