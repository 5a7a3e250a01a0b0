//! Our modules for Vulkan through naga's reader and validator.

use naga::valid::{Capabilities, ValidationFlags, Validator};

fn through_naga(words: &[u32]) -> Result<(), String> {
    let read = || naga::front::spv::Frontend::new(words.iter().copied(), &Default::default()).parse();
    let module = std::panic::catch_unwind(read).map_err(|_| "panic")?.map_err(|error| format!("{error:?}"))?;
    let verdict = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    verdict.map(drop).map_err(|error| format!("{:?}", error.into_inner()))
}

/// A test shader passes, unless it needs a capability that naga lacks, or its `// naga lacks:` line has a part of naga's complaint.
#[test]
fn naga_takes_the_test_shaders() {
    let (mut faults, mut passed) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/shaders")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        let Some(words) = slangish::compile(&path, &Default::default()).spirv else { continue };
        match (through_naga(&words), text.lines().find_map(|line| line.strip_prefix("// naga lacks: "))) {
            (Ok(()), None) => passed += 1,
            (Err(why), None) if why.starts_with("UnsupportedCapability") => {}
            (Err(why), Some(lack)) if why.contains(lack) => {}
            (verdict, _) => faults.push(format!("{}: {verdict:?}", path.display())),
        }
    }
    assert!(faults.is_empty() && passed > 0, "{passed} passed\n{}", faults.join("\n"));
}
