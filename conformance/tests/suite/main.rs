//! Every case as a named test on each backend, and tests of the suite itself.

mod command;
#[cfg(feature = "gpu")]
mod gpu;
mod layered;
mod primitives;
mod random;
mod reference;
mod software;
mod wrong;

use libtest_mimic::{Arguments, Failed, Trial};
use verbatick_conformance::Outcome;

fn main() -> std::process::ExitCode {
    let mut trials = software::trials();
    #[cfg(feature = "gpu")]
    trials.extend(gpu::trials());
    trials.extend(primitives::trials());
    trials.extend(layered::trials());
    trials.extend(wrong::trials());
    trials.extend(command::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A test that fails by panicking.
fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

/// Fails with the faults, and the path of a page that shows them.
fn verdict(backend: &str, outcome: Outcome) -> Result<(), Failed> {
    if outcome.passed() {
        return Ok(());
    }
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(backend).join(outcome.case.name());
    let message = format!("{outcome}\nsee {}", folder.join("index.html").display());
    verbatick_conformance::Report::new(backend.to_owned(), vec![outcome]).write_gallery(&folder)?;
    Err(message.into())
}
