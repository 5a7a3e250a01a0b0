//! Validation on a real Vulkan device, through ash and the Khronos validation layer.
//!
//! This reads the SPIR-V itself and nothing of the compiler's, so it works on any compiler's modules and can catch ours.

#![allow(unsafe_code)]

mod companions;
mod constants;
mod device;
mod execute;
pub(crate) mod module;
mod pipeline;

use std::fmt;

pub use device::{Device, DeviceInfo, devices};
#[doc(hidden)]
pub use execute::{Binding, Work};

use spirv::ExecutionModel as Model;

use crate::Diagnostic;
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

impl Device {
    /// Creates the shader module, and builds a pipeline around each of its entry points.
    pub fn validate(&mut self, words: &[u32]) -> Result<(), Error> {
        let module = module::Module::read(words)?;
        self.checked(|device| {
            let shader = device.shader(words)?;
            for entry in &module.entries {
                let companions = companions::around(entry)?;
                let mut stages = vec![(entry, shader)];
                for (words, companion) in &companions {
                    stages.push((&companion.entries[0], device.shader(words)?));
                }
                device.pipeline(&stages)?;
            }
            // A module that is one vertex and one fragment shader is meant as one pipeline.
            let mut drawing: Vec<_> = module.entries.iter().filter(|it| it.model != Model::GLCompute).collect();
            drawing.sort_by_key(|entry| entry.model);
            if let [vertex, fragment] = drawing[..]
                && (vertex.model, fragment.model) == (Model::Vertex, Model::Fragment)
            {
                device.pipeline(&[(vertex, shader), (fragment, shader)])?;
            }
            Ok(())
        })
    }
}
