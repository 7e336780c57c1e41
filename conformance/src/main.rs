//! The `conformance` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use verbatick_backend_software::SoftwareBackend;
use verbatick_conformance::Report;

/// Checks that a drawing backend keeps the pixel contract on this machine.
#[derive(Parser)]
#[command(
    name = "conformance",
    version,
    after_help = "Exit status: 0 if every case passed, 1 if one failed, 2 if the suite could not run."
)]
struct Arguments {
    /// The backend to check
    #[arg(long, value_enum, default_value = "auto", value_name = "B")]
    backend: Choice,
    /// Write an HTML gallery of every case into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Choice {
    /// A hardware GPU if there is one, otherwise software
    Auto,
    /// wgpu, on any adapter
    Gpu,
    /// The CPU, which must match the goldens exactly
    Software,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(message) => {
            eprintln!("conformance: {message}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<bool, String> {
    let unwritable = |folder: &PathBuf, error| format!("{}: cannot write the report: {error}", folder.display());
    if let Some(folder) = &arguments.report {
        std::fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
    }
    let report = match arguments.backend {
        Choice::Auto => on_gpu(Choice::Auto).unwrap_or_else(|_| on_software()),
        Choice::Gpu => on_gpu(Choice::Gpu)?,
        Choice::Software => on_software(),
    };
    let results = if arguments.json { report.to_json() } else { report.to_string() };
    if let Err(error) = writeln!(io::stdout(), "{results}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(format!("cannot print the results: {error}"));
    }
    if let Some(folder) = &arguments.report {
        report.write_gallery(folder).map_err(|error| unwritable(folder, error))?;
        eprintln!("wrote {}", folder.join("index.html").display());
    }
    Ok(report.passed())
}

fn on_software() -> Report {
    let mut backend = SoftwareBackend::new();
    let mut report = verbatick_conformance::run_exact(&mut backend);
    report.device = Some(backend.simd_level());
    report
}

#[cfg(feature = "gpu")]
fn on_gpu(choice: Choice) -> Result<Report, String> {
    use verbatick_backend_wgpu::WgpuBackend;

    let backend = if choice == Choice::Auto { WgpuBackend::hardware() } else { WgpuBackend::new() };
    let mut backend = backend.map_err(|error| error.to_string())?;
    let mut report = verbatick_conformance::run(&mut backend);
    report.device = Some(backend.adapter_name());
    Ok(report)
}

#[cfg(not(feature = "gpu"))]
fn on_gpu(_: Choice) -> Result<Report, String> {
    Err("this build has no GPU backend; build it with the feature `gpu`".to_owned())
}
