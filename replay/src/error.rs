use std::io;

/// Why a replay, save or trace could not be read, written or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused a read or a write.
    #[error("{file}: {}", explain(cause))]
    #[non_exhaustive]
    Io {
        /// The file's name.
        file: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is damaged, or is not of the kind that was expected.
    #[error("{file}: at byte {offset}: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// The file's name.
        file: String,
        /// Where the fault starts.
        offset: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The file is sound, but does not fit this game or this request.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    Unfit {
        /// The file's name.
        file: String,
        /// Why it does not.
        cause: String,
    },
    /// The game could not start.
    #[error(transparent)]
    Start(verbatick_core::Error),
    /// The game failed while it ran.
    #[error("tick {tick}: {cause}")]
    #[non_exhaustive]
    Tick {
        /// The tick that could not be completed.
        tick: u64,
        /// What went wrong.
        cause: verbatick_core::Error,
    },
}

fn explain(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".into(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".into(),
        _ => error.to_string(),
    }
}

impl Error {
    pub(crate) fn io(file: &str) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { file: file.into(), cause }
    }

    pub(crate) fn unfit(file: &str, cause: impl ToString) -> Self {
        Self::Unfit { file: file.into(), cause: cause.to_string() }
    }

    pub(crate) fn at_tick<E: Into<verbatick_core::Error>>(tick: u64) -> impl Fn(E) -> Self {
        move |cause| Self::Tick { tick, cause: cause.into() }
    }
}
