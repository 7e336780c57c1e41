//! Writes what `scripts/platforms` compares.

use std::io::Write;

fn main() -> verbatick::TestResult {
    Ok(std::io::stdout().write_all(&verbatick_testbed::probe()?)?)
}
