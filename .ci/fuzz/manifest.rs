#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| slangish::fuzzing::manifest(text));
