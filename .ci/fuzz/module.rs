#![no_main]

libfuzzer_sys::fuzz_target!(
    // rspirv panics on some malformed modules, and the reader catches that. One that it lets through still stops the run.
    init: std::panic::set_hook(Box::new(|_| {})),
    |bytes: &[u8]| {
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        slangish::fuzzing::read_module(&words)
    }
);
