//! The commands that need Vulkan.

use super::{Failure, Outcome};
use crate::flags::Call;

#[cfg(feature = "vulkan")]
pub fn validate_words(words: &[u32], call: &Call) -> Outcome {
    let checked = crate::vulkan::Device::open(call.device.as_deref()).and_then(|mut device| device.validate(words));
    checked.or_else(|error| super::report(&error.diagnostics(), call.style))
}

/// Of a valid module.
#[cfg(feature = "vulkan")]
fn needs(words: &[u32]) -> String {
    crate::vulkan::Needs::of(words).map(|needs| format!("  needs {needs}\n")).unwrap_or_default()
}

#[cfg(not(feature = "vulkan"))]
fn needs(_: &[u32]) -> String {
    String::new()
}

#[cfg(feature = "vulkan")]
pub fn list() -> Outcome {
    match crate::vulkan::devices() {
        Ok(devices) if devices.is_empty() => Err(Failure::Environment(
            "there is no Vulkan device; install your GPU's driver, or `mesa-vulkan-drivers`".into(),
        )),
        Ok(devices) => {
            let line = |(number, it): (usize, &crate::vulkan::DeviceInfo)| {
                format!("{number}: {} (Vulkan {}.{})\n", it.name, it.api_version.0, it.api_version.1)
            };
            super::output::print(devices.iter().enumerate().map(line).collect::<String>().as_bytes())
        }
        Err(crate::vulkan::Error::Unavailable(why)) => Err(Failure::Environment(why)),
        Err(other) => super::report(&other.diagnostics(), Default::default()),
    }
}

#[cfg(not(feature = "vulkan"))]
pub fn validate_words(_: &[u32], _: &Call) -> Outcome {
    list()
}

#[cfg(not(feature = "vulkan"))]
pub fn list() -> Outcome {
    Err(Failure::Usage("this slangish was built without the `vulkan` feature".into()))
}

pub fn validate(call: &Call) -> Outcome {
    for path in call.inputs()? {
        let bytes = std::fs::read(path)
            .map_err(|error| Failure::Environment(format!("can't read `{}`: {error}", path.display())))?;
        let (words, []) = bytes.as_chunks::<4>() else {
            return Err(Failure::Environment(format!(
                "`{}` is not SPIR-V: its size is not a multiple of four bytes",
                path.display()
            )));
        };
        let words: Vec<_> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
        validate_words(&words, call)?;
        super::output::print(format!("{}: valid\n{}", path.display(), needs(&words)).as_bytes())?;
    }
    Ok(())
}
