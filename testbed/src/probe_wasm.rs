//! The probe, for `probe.mjs` to call.

/// Gives the address of three words: whether it passed, and the address and length of its output or its failure.
#[expect(unsafe_code, reason = "node finds it by name")]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn probe() -> *const [usize; 3] {
    let outcome = verbatick_testbed::probe();
    let passed = usize::from(outcome.is_ok());
    let bytes = outcome.unwrap_or_else(|failure| format!("{failure}\n").into_bytes()).leak();
    Box::leak(Box::new([passed, bytes.as_ptr().expose_provenance(), bytes.len()]))
}
