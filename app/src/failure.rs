use std::fmt;
use std::process::ExitCode;

use crate::console;

/// Why a command or a test could not go on. Its `Debug` form is its message, so that a failing test reads well.
#[derive(Clone)]
pub struct Failure {
    message: String,
    bad_input: bool,
}

impl Failure {
    /// A check that did not hold.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), bad_input: false }
    }

    /// A file or an argument that cannot be used.
    pub(crate) fn bad_input(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), bad_input: true }
    }

    pub(crate) fn and(mut self, line: impl fmt::Display) -> Self {
        self.message += &format!("\n  {line}");
        self
    }

    pub(crate) fn status(&self) -> Status {
        if self.bad_input { Status::BadInput } else { Status::CheckFailed }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

impl From<verbatick_replay::Error> for Failure {
    fn from(error: verbatick_replay::Error) -> Self {
        if matches!(error, verbatick_replay::Error::Tick { .. }) { Self::new(error) } else { Self::bad_input(error) }
    }
}

macro_rules! failure_from {
    ($make:ident: $($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::$make(error)
            }
        }
    )+};
}

failure_from!(new: verbatick_core::Error, verbatick_ecs::Error);
failure_from!(bad_input: verbatick_core::AssetError, verbatick_backend::DrawError, std::io::Error);

/// How a command ends. Of several files, the worst counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    CheckFailed = 1,
    BadInput = 2,
}

impl Status {
    pub(crate) fn of_check(passed: bool) -> Self {
        if passed { Self::Success } else { Self::CheckFailed }
    }
}

/// Prints a command's failure, if it has one, and gives its exit status.
pub(crate) fn conclude(outcome: Result<Status, Failure>) -> ExitCode {
    let status = outcome.unwrap_or_else(|failure| {
        console::note(&failure);
        failure.status()
    });
    let lost = console::lost_output().inspect(|error| console::note(format!("standard output: {error}")));
    ExitCode::from(if lost.is_some() { Status::BadInput } else { status } as u8)
}
