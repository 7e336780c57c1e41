use verbatick_ecs::Difference;

use crate::Replay;

/// The most differences that a report lists.
const LISTED: usize = 12;

/// Where two runs part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick whose state differs.
    pub tick: u64,
    /// The first system after which it does, if that is known.
    pub system: Option<String>,
    /// What was compared with what, as a sentence for the report.
    pub context: String,
    /// The fields that differ.
    pub differences: Vec<Difference>,
}

impl Divergence {
    /// A report of a few lines, which starts with the replay's name.
    pub fn report(&self, replay: &Replay) -> String {
        let mut text = format!("{}: diverged at {}", replay.name(), replay.describe_tick(self.tick));
        text.extend(self.system.iter().map(|system| format!(", in system `{system}`")));
        text += &format!("\n  {}", self.context);
        text.extend(self.differences.iter().take(LISTED).map(|difference| format!("\n  {difference}")));
        if self.differences.len() > LISTED {
            text += &format!("\n  and {} more fields", self.differences.len() - LISTED);
        }
        text
    }
}
