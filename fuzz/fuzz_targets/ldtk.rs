#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| verbatick_fuzz::checks::maps::check_ldtk(bytes));
