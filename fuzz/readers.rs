//! Feeds each reader whatever libFuzzer makes up.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slideblur::fuzzing::read(bytes));
