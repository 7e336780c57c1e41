#![no_main]

libfuzzer_sys::fuzz_target!(
    // libFuzzer's hook aborts at any panic, but the engine turns the Ogg decoder's into errors. One that escapes still fails.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| verbatick_fuzz::checks::sound::check(bytes)
);
