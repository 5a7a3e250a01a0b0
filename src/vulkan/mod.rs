//! Validation on a real Vulkan device, through ash and the Khronos validation layer.
//!
//! This reads the SPIR-V itself and nothing of the compiler's, so it works on any compiler's modules and can catch ours.

#![allow(unsafe_code)]

mod companions;
mod descriptors;
mod device;
mod execute;
mod features;
mod gpu;
mod heaps;
mod instance;
mod pipeline;
mod reflected;

use std::fmt;

pub use crate::binary::needs::Needs;
pub use device::{Device, DeviceInfo, devices};
#[doc(hidden)]
pub use execute::{Binding, Holder, Image, Pointee, Sampling, Work};

use crate::Diagnostic;
use crate::binary::module::{Entry, Module};
use crate::binary::needs::Reading;
use crate::binary::{Malformed, features::structure_of};
use crate::diagnostics::Code;

/// Why a module was not found valid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// The check could not run: there is no loader, layer or device, or the device lacks a feature. The text says which,
    /// and how to get it.
    Unavailable(String),
    /// Vulkan refuses the module.
    Invalid(Vec<Diagnostic>),
}

fn unavailable<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Unavailable(why.into()))
}

impl Error {
    fn invalid(message: impl Into<String>) -> Error {
        Error::Invalid(vec![Diagnostic::without_place(Code::Vulkan, message.into())])
    }

    /// The error as diagnostics, whichever kind it is.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        match self {
            Error::Unavailable(why) => vec![Diagnostic::without_place(Code::Vulkan, format!("not validated: {why}"))],
            Error::Invalid(diagnostics) => diagnostics.clone(),
        }
    }
}

impl From<Malformed> for Error {
    fn from(fault: Malformed) -> Error {
        Error::invalid(fault.0)
    }
}

impl From<ash::vk::Result> for Error {
    fn from(result: ash::vk::Result) -> Error {
        Error::invalid(format!("the Vulkan driver failed with {result:?}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics().iter().try_for_each(|diagnostic| diagnostic.fmt(formatter))
    }
}

impl std::error::Error for Error {}

impl Needs {
    /// Reads them from any compiler's module. It takes no device.
    pub fn of(words: &[u32]) -> Result<Needs, Error> {
        Ok(Reading::of(&Module::read(words)?).needs)
    }
}

impl Device {
    /// Creates the shader module, and builds a pipeline around each of its entry points. The device has only what the
    /// module [`Needs`].
    pub fn validate(&mut self, words: &[u32]) -> Result<(), Error> {
        let module = Module::read(words)?;
        let needs = self.meet(&Reading::of(&module))?;
        self.build_pipelines(&module, &needs)
    }

    /// The same, on a device with exactly the version, extensions and features in `enabled`, as a host would open it.
    /// If they are too few, the module is [invalid](Error::Invalid).
    ///
    /// An entry point that can't stand alone is given neighbours, and its pipeline gets what those need as well.
    pub fn validate_with(&mut self, words: &[u32], enabled: &Needs) -> Result<(), Error> {
        let module = Module::read(words)?;
        if enabled.version < Needs::default().version {
            return unavailable("validating for Vulkan 1.0 is not supported yet");
        }
        // The layer lets a later version's features through.
        for feature in &enabled.features {
            let source = structure_of(feature, &enabled.extensions).map(|structure| structure.source);
            if let Some(source) = source.filter(|source| !enabled.has(source)) {
                return Err(Error::invalid(format!(
                    "the feature `{feature}` comes with {source}, which isn't enabled"
                )));
            }
        }
        self.gpu(enabled)?;
        let reading = Reading::of(&module);
        let missing = reading.needs.beyond(enabled);
        match self.build_pipelines(&module, enabled) {
            // The layer has one rule for what isn't enabled and for what the device doesn't have.
            Err(Error::Unavailable(_)) if !missing.is_empty() => {
                Err(Error::invalid(format!("the module also needs {}", reading.explain(&missing))))
            }
            verdict => verdict,
        }
    }

    fn build_pipelines(&mut self, module: &Module, needs: &Needs) -> Result<(), Error> {
        self.gpu(needs)?.checked(|gpu| gpu.shader(&module.words))?;
        for entry in &module.entries {
            self.build_pipeline(module, &[entry], &companions::around(module, entry)?, needs)?;
        }
        module.pair().map_or(Ok(()), |pair| self.build_pipeline(module, &pair, &[], needs))
    }

    fn build_pipeline(
        &mut self,
        module: &Module,
        entries: &[&Entry],
        companions: &[Module],
        needs: &Needs,
    ) -> Result<(), Error> {
        let mut needs = needs.clone();
        companions.iter().for_each(|companion| needs.include(&Reading::of(companion).needs));
        self.gpu(&needs)?.checked(|gpu| gpu.pipeline(module, entries, companions).map(drop))
    }
}
