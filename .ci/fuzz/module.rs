#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    slangish::fuzzing::read_module(&words)
});
