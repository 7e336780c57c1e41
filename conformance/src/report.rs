use std::path::Path;
use std::{fmt, io};

use serde_json::json;
use verbatick_backend::Backend;

use crate::{Outcome, cases, gallery};

/// Runs every case on a backend, and holds it to the pixel contract.
pub fn run(backend: &mut dyn Backend) -> Report {
    Report::new(backend.name().to_owned(), cases().map(|case| case.run(backend)).collect())
}

/// Runs every case on a backend that claims the very bytes of the software backend.
pub fn run_exact(backend: &mut dyn Backend) -> Report {
    Report::new(backend.name().to_owned(), cases().map(|case| case.run_exact(backend)).collect())
}

/// What one backend made of the suite. It displays as a line for each case, then a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The backend's name.
    pub backend: String,
    /// The device or instructions that it ran on, if the caller fills this in.
    pub device: Option<String>,
    /// An outcome for each case.
    pub outcomes: Vec<Outcome>,
}

impl Report {
    /// A report on some cases that the caller ran.
    pub fn new(backend: String, outcomes: Vec<Outcome>) -> Self {
        Self { backend, device: None, outcomes }
    }

    /// Whether every case passed.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The cases that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| !outcome.passed())
    }

    /// One line of JSON: `{"version","backend","device","passed","failed","cases":[…]}`, where each case is
    /// `{"case","passed","limit","max","mean","faults"}`.
    pub fn to_json(&self) -> String {
        let case = |outcome: &Outcome| {
            json!({
                "case": outcome.case.name(),
                "passed": outcome.passed(),
                "limit": outcome.tolerance.limit(),
                "max": outcome.difference.map(|difference| difference.max),
                "mean": outcome.difference.map(|difference| difference.mean),
                "faults": outcome.faults.iter().map(ToString::to_string).collect::<Vec<_>>(),
            })
        };
        let failed = self.failures().count();
        let report = json!({
            "version": 1,
            "backend": self.backend,
            "device": self.device,
            "passed": self.outcomes.len() - failed,
            "failed": failed,
            "cases": self.outcomes.iter().map(case).collect::<Vec<_>>(),
        });
        report.to_string()
    }

    /// Writes `index.html` and its pictures into `folder`: expected, actual and difference, with failures first.
    pub fn write_gallery(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        gallery::write(self, folder.as_ref())
    }

    pub(crate) fn summary(&self) -> String {
        let (total, device) = (self.outcomes.len(), self.device.as_ref().map(|device| format!(" ({device})")));
        let passed = total - self.failures().count();
        format!("{passed} of {total} cases passed on {}{}", self.backend, device.unwrap_or_default())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcomes.iter().try_for_each(|outcome| writeln!(f, "{outcome}"))?;
        f.write_str(&self.summary())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<6} {:<36} {}", if self.passed() { "ok" } else { "FAILED" }, self.case.name(), figures(self))?;
        self.faults.iter().try_for_each(|fault| write!(f, "\n         {fault}"))
    }
}

pub(crate) fn figures(outcome: &Outcome) -> String {
    let limit = outcome.tolerance.limit();
    outcome.difference.map_or_else(String::new, |found| format!("max {} of {limit}, mean {:.3}", found.max, found.mean))
}
