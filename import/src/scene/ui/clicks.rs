//! What a click on an element does.

use verbatick_core::ui::Node;

use super::{Element, Kind, Reader};
use crate::walk::At;

type Deed = fn(Node) -> Node;

/// The action that the engine answers itself.
const SETTINGS: &str = "settings";
const DEEDS: [(&str, Deed); 4] =
    [("pop", Node::pops), ("close", Node::closes), ("quit", Node::quits), ("report", std::convert::identity)];

impl Reader<'_> {
    pub(super) fn clicks(&mut self, element: &Element, mut node: Node) -> Node {
        let given = ["onClick", "action", "push", "does"].map(|key| element.get(key));
        let ([scene, action, push, does], has_deed) = (given, given.iter().any(Option::is_some));
        if let Some(action) = scene.and(action) {
            action.report(|| r#"give either "onClick" or "action", not both"#.into());
        }
        // A dialog's buttons all close it.
        let needs_deed = element.kind == Kind::Button && element.parent != Some(Kind::Dialog);
        if needs_deed && !has_deed && element.properties.is_some() {
            let cause = r#"a button needs "onClick" or "action", or else "push" or "does""#;
            element.fields.get("properties").unwrap_or(element.at).report(|| cause.into());
        }

        if self.vocabulary.has_states() {
            node = checked(scene, |name| self.vocabulary.check_state(name)).into_iter().fold(node, Node::switches);
        } else if let Some(file) = scene.and_then(|scene| self.neighbour(&scene)) {
            node = node.loads(file.as_str());
        }
        node = match checked(
            action,
            |name| if name == SETTINGS { Ok(()) } else { self.vocabulary.check_state_action(name) },
        ) {
            Some(SETTINGS) => node.opens_settings(),
            Some(action) => node.acts(action),
            None => node,
        };
        node = checked(push, |name| self.vocabulary.check_state(name)).into_iter().fold(node, Node::pushes);
        node = does.and_then(|does| does.choice(&DEEDS)).into_iter().fold(node, |node, deed| deed(node));
        let cancels = element.is("cancels").unwrap_or(false);
        let is_control = matches!(element.kind, Kind::Button | Kind::Toggle);
        let interactive = element.is("interactive").unwrap_or(!is_control && (has_deed || cancels));
        node.with(|widget| (widget.cancels, widget.interactive) = (cancels, interactive))
    }

    /// The name of the file beside the scene that `at` stands for: with `.json`, or else as it is.
    fn neighbour(&mut self, at: &At) -> Option<String> {
        let name = at.text()?;
        let refuse = |why: &str| at.refuse(|| format!("no scene {name:?}: {why}"));
        let Some((files, own)) = self.place else { return refuse("the game has no states, and this scene no folder") };
        if name.contains(['/', '\\']) {
            return refuse("it must be a file beside this one");
        }
        let folder = &own[..own.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let [usual, whole] = [".json", ""].map(|ending| format!("{folder}{name}{ending}"));
        let is_whole = name.ends_with(".json") || (name.contains('.') && files.contains(&whole));
        let file = if is_whole && !files.contains(&usual) { whole } else { usual };
        let read = || files.read(&file).map(drop).map_err(|error| error.to_string());
        match self.neighbours.entry(file.clone()).or_insert_with(read) {
            Ok(()) => Some(file),
            Err(cause) => refuse(cause),
        }
    }
}

/// Text that `check` allows.
fn checked<'a>(at: Option<At<'a>>, check: impl FnOnce(&str) -> Result<(), String>) -> Option<&'a str> {
    let (at, name) = (at?, at?.text()?);
    check(name).map_or_else(|cause| at.refuse(|| cause), |()| Some(name))
}
