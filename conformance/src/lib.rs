//! Checks that a backend keeps the pixel contract. One call runs every case:
//!
//! ```
//! # #[cfg(feature = "software")] {
//! # use verbatick_backend_software::SoftwareBackend as MyBackend;
//! let report = verbatick_conformance::run(&mut MyBackend::new());
//! assert!(report.passed(), "{report}");
//! # }
//! ```
//!
//! Each picture is compared with a golden that the software backend drew. Since code that backends share could be
//! wrong for all of them at once, it is also compared with pixels worked out on paper, and with a plain model of the
//! draw list that shares nothing with `prepare`.

mod case;
mod cases;
mod gallery;
mod model;
mod report;
mod scene;

pub use case::{Case, Fault, Outcome};
pub use cases::cases;
pub use report::{Report, run, run_exact};
