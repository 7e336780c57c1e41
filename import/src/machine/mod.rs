//! State machine files, version 1.

mod states;
mod transitions;

use std::collections::BTreeSet;

use verbatick_core::{AssetError, Machine, Vocabulary};

use crate::document;
use crate::json::{self, Json};
use crate::read::decode_text;
use crate::walk::{At, Range};

/// Reads a state machine, checking all of it, and reports every problem together. `file` is what errors call it.
pub fn parse_machine(file: &str, bytes: &[u8], vocabulary: &Vocabulary) -> Result<Machine, AssetError> {
    let (machine, digest) = document::read(file, bytes, |top, _| read_machine(top, vocabulary))?;
    Ok(machine.with_digest(digest))
}

/// Whether a file is JSON that calls itself a state machine, whatever else is wrong with it.
pub fn is_machine(bytes: &[u8]) -> bool {
    let Ok(text) = decode_text("", bytes) else { return false };
    let Ok(Json::Object(members)) = json::parse(&text).map(|root| root.json) else { return false };
    members
        .iter()
        .any(|member| member.key == "type" && matches!(&member.value.json, Json::Text(kind) if kind == "machine"))
}

/// A machine as far as it has been read.
struct Reader<'a> {
    machine: Machine,
    states: BTreeSet<String>,
    vocabulary: &'a Vocabulary,
}

impl Reader<'_> {
    fn change(&mut self, change: impl FnOnce(Machine) -> Machine) {
        self.machine = change(std::mem::take(&mut self.machine));
    }
}

fn read_machine(top: &At, vocabulary: &Vocabulary) -> Option<Machine> {
    let header = top.open_fields()?;
    document::check_version(&header)?;
    if let Some(kind) = header.required("type") {
        kind.choice(&[("machine", ())])?;
    }
    let fields = top.fields(&[
        "version",
        "type",
        "name",
        "title",
        "sheet",
        "parameters",
        "initial",
        "states",
        "transitions",
        "$schema",
    ])?;
    for free_text in ["name", "title", "$schema"] {
        fields.text(free_text);
    }

    let mut reader = Reader { machine: Machine::default(), states: BTreeSet::new(), vocabulary };
    fields.required("states")?;
    reader.read_states(&fields, None);
    if let Some(sheet) = fields.text("sheet") {
        reader.change(|machine| machine.sheet(sheet));
    }
    for (name, at) in fields.get("parameters").iter().flat_map(At::entries) {
        let default = match at.node.json {
            Json::Bool(flag) => Some(flag.into()),
            Json::Integer(_) | Json::Number(_) => at.number(Range::Any),
            _ => at.expected("a number, true or false"),
        };
        reader.change(|machine| machine.parameter(name, default.unwrap_or_default()));
    }
    for transition in fields.get("transitions").iter().flat_map(At::list) {
        reader.read_transition(&transition);
    }
    // Another mistake may be all that cuts a state off.
    if top.all_is_well() {
        states::report_unreachable(&fields, &reader.machine.unreachable_states().into_iter().collect());
    }
    Some(reader.machine)
}
