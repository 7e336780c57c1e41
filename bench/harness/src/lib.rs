//! What the benchmarks share: interleaved timing, and one line of output for each case.

use std::process::ExitCode;
use std::time::Instant;

use serde_json::{Value, json};

/// Milliseconds of this thread's CPU time that `work` takes. Other processes disturb this less than wall time.
pub fn cpu_ms(work: impl FnOnce()) -> f64 {
    let start = cpu_time::ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// Milliseconds of wall time that `work` takes, for work on several threads.
pub fn wall_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// Calls each contender in turn, `rounds` times over, and gives the median of the milliseconds that each returned.
pub fn interleave<const N: usize>(rounds: usize, contenders: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..rounds {
        // The starting place rotates, so that nobody always inherits the same caches.
        for turn in 0..N {
            let index = (round + turn) % N;
            samples[index].push(contenders[index]());
        }
    }
    samples.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Prints the cases of one run and remembers whether any missed its target.
pub struct Report {
    json: bool,
    only: Vec<String>,
    missed: bool,
}

impl Report {
    /// Reads `--json`, and the names of the cases to run, from the command line.
    pub fn from_args() -> Self {
        let (flags, only): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
        if let Some(flag) = flags.iter().find(|flag| *flag != "--json") {
            eprintln!("unknown option {flag}; the only option is --json");
            std::process::exit(2);
        }
        Self { json: !flags.is_empty(), only, missed: false }
    }

    /// Whether the command line asks for `case`.
    pub fn wants(&self, case: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| name == case)
    }

    /// Reports our milliseconds against the fastest of `peers`. `target` is the highest ratio that passes.
    pub fn case(&mut self, case: &str, ours: f64, peers: &[(&str, f64)], target: Option<f64>) {
        let &(peer_name, peer) = peers.iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("a case has a peer");
        let ratio = ours / peer;
        let met = target.is_none_or(|target| ratio <= target);
        self.missed |= !met;
        if self.json {
            let line = json!({
                "case": case, "ours": ours, "peer": peer, "peer_name": peer_name, "ratio": ratio, "target": target,
            });
            println!("{line}");
        } else {
            let verdict = match target {
                Some(target) => format!("  target {target} {}", if met { "met" } else { "MISSED" }),
                None => String::new(),
            };
            let peers: Vec<_> = peers.iter().map(|(name, time)| format!("{name} {time:.3}")).collect();
            println!("{case:<24} ratio {ratio:.3}{verdict}  (ms: ours {ours:.3}, {})", peers.join(", "));
        }
    }

    /// Notes a figure that is not a ratio of times, such as memory or quality, on standard error.
    pub fn note(&self, name: &str, figures: Value) {
        eprintln!("{name:<24} {figures}");
    }

    /// Fails the run, unless `holds`.
    pub fn require(&mut self, holds: bool, what: &str) {
        if !holds {
            eprintln!("MISSED: {what}");
            self.missed = true;
        }
    }

    /// 0 if every target was met, otherwise 1.
    pub fn finish(self) -> ExitCode {
        ExitCode::from(u8::from(self.missed))
    }
}
