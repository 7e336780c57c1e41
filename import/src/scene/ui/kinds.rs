//! The types of element, and the fields that each may have.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Button,
    Text,
    Image,
    Rect,
    Heading,
    Toggle,
    RadioGroup,
    Dropdown,
    Slider,
    Progress,
    TextInput,
    Column,
    Row,
    Grid,
    Stack,
    Panel,
    Scroll,
    NineSlice,
    Dialog,
    Spacer,
}

use Kind::*;

const CLICKS: &[&str] = &["onClick", "action", "push", "does", "cancels", "interactive"];
const FONT: &[&str] = &["fontSize", "fontFamily", "textScale"];
const CHILDREN: &[&str] = &["gap", "alignItems", "justify"];
const SIZE: &[&str] = &["minWidth", "minHeight", "maxWidth", "maxHeight", "aspect", "grow", "padding"];
const LOOK: &[&str] = &["hoverColor", "pressedColor", "borderColor", "radius", "opacity"];
const STATE: &[&str] = &["tooltip", "visible", "enabled", "focused"];

impl Kind {
    pub(super) const NAMED: [(&'static str, Self); 20] = [
        ("button", Button),
        ("text", Text),
        ("image", Image),
        ("rect", Rect),
        ("heading", Heading),
        ("toggle", Toggle),
        ("radioGroup", RadioGroup),
        ("dropdown", Dropdown),
        ("slider", Slider),
        ("progress", Progress),
        ("textInput", TextInput),
        ("column", Column),
        ("row", Row),
        ("grid", Grid),
        ("stack", Stack),
        ("panel", Panel),
        ("scroll", Scroll),
        ("nineSlice", NineSlice),
        ("dialog", Dialog),
        ("spacer", Spacer),
    ];

    pub(super) fn is_text(self) -> bool {
        matches!(self, Text | Heading)
    }

    fn has_children(self) -> bool {
        matches!(self, Button | Image | Rect | Column | Row | Grid | Stack | Panel | Scroll | NineSlice | Dialog)
    }

    pub(super) fn needs_properties(self) -> bool {
        matches!(self, Button | Text | Heading | RadioGroup | Dropdown | Grid | NineSlice | Dialog)
    }

    /// Those of the element itself.
    pub(super) fn fields(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Image => &["sprite"],
            Rect => &["width", "height", "color"],
            _ => &[],
        };
        let children: &[&str] = if self.has_children() { &["children"] } else { &[] };
        [&["type", "id", "x", "y", "anchor", "properties"], own, children, &["fill", "pivot", "root"]].concat()
    }

    /// Its own come first, since a message lists only so many.
    pub(super) fn properties(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Button => &["text", "textColor", "align", "flow"],
            Text | Heading => &["text", "color", "align", "wrap"],
            Image => &["scale", "frame", "tint", "flow"],
            Toggle => &["text", "on", "textColor", "accentColor"],
            RadioGroup => &["options", "selected", "textColor", "accentColor", "flow"],
            Dropdown => &["options", "selected", "hint", "textColor", "accentColor"],
            Slider => &["value", "min", "max", "step", "accentColor"],
            Progress => &["value", "accentColor"],
            TextInput => &["text", "hint", "maxLength", "textColor", "accentColor"],
            Grid => &["columns"],
            Rect | Panel | Scroll => &["flow"],
            NineSlice => &["image", "borders", "flow"],
            Dialog => &["title", "message"],
            Column | Row | Stack | Spacer => &[],
        };
        let has_text = matches!(self, Button | Text | Heading | Toggle | RadioGroup | Dropdown | TextInput);
        let takes_clicks = !matches!(self, RadioGroup | Dropdown | Slider | Progress | TextInput | Dialog | Spacer);
        let groups: [(bool, &[&str]); 8] = [
            (true, own),
            (self != Rect, &["width", "height", "backgroundColor"]),
            (has_text, FONT),
            (takes_clicks, CLICKS),
            (self.has_children() || self == RadioGroup, CHILDREN),
            (true, LOOK),
            (true, SIZE),
            (true, STATE),
        ];
        groups.into_iter().filter(|(has, _)| *has).flat_map(|(_, names)| names).copied().collect()
    }
}
