//! Which file gets the module in which form: `-target` and `-o`.

use std::path::{Path, PathBuf};

use rspirv::binary::Disassemble;

use super::{Failure, usage};
use crate::flags::Call;
use crate::flags::targets::{NamedOutput, TARGETS, Target};
use crate::lang::{Platform, is_glsl_file};
use crate::spirv::abort;

/// The endings from which slangc takes a target that we lack.
const OTHER_EXTENSIONS: &str = "metallib dxbc dxbc-asm dxil dxil-asm c cpp c++ cxx h hpp cu cuh ptx cubin exe dll so obj o zip \
    slang-module slang-library";

/// A file to write the module to.
pub struct Artifact {
    pub path: PathBuf,
    pub target: Target,
}

pub fn load(words: &[u32]) -> Result<rspirv::dr::Module, Failure> {
    crate::spirv::load(words).map_err(|error| Failure::Environment(format!("can't read the module back: {error}")))
}

impl Target {
    fn name(self) -> &'static str {
        TARGETS.iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Target::Binary | Target::Other(Platform::Wgpu) => "spv",
            Target::Assembly => "spv-asm",
            Target::Other(_) => self.name(),
        }
    }

    pub fn encode(self, words: &[u32]) -> Result<Vec<u8>, Failure> {
        Ok(match self {
            Target::Binary | Target::Other(_) => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            Target::Assembly => abort::restored(&load(&abort::readable(words))?.disassemble(), words).into_bytes(),
        })
    }

    fn of_file(path: &Path) -> Option<Target> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "spv" => Some(Target::Binary),
            "spv-asm" | "spvasm" => Some(Target::Assembly),
            "wgsl" => Some(Target::Other(Platform::Wgsl)),
            "metal" => Some(Target::Other(Platform::Metal)),
            "hlsl" | "fx" => Some(Target::Other(Platform::Hlsl)),
            other => (other == "glsl" || is_glsl_file(path)).then_some(Target::Other(Platform::Glsl)),
        }
    }
}

impl Call {
    pub fn artifacts(&self) -> Result<Vec<Artifact>, Failure> {
        if self.outputs.len() < 2 {
            let target = self.only_target()?;
            if self.outputs.is_empty() {
                return Ok(vec![Artifact { path: self.unnamed_output(target)?, target }]);
            }
        }
        let mut artifacts: Vec<Artifact> = Vec::new();
        for output in &self.outputs {
            let target = self.target_of(output)?;
            if let Some(earlier) = artifacts.iter().find(|it| it.target == target) {
                return usage(format!(
                    "`-o {}` and `-o {}` are both for `-target {}`; all the entry points of a call go in one module",
                    earlier.path.display(),
                    output.path.display(),
                    target.name()
                ));
            }
            artifacts.push(Artifact { path: self.embedding.path(&output.path), target });
        }
        Ok(artifacts)
    }

    /// `foo.slang` gives `foo.spv`, and `foo.frag` gives `foo.frag.spv`.
    fn unnamed_output(&self, target: Target) -> Result<PathBuf, Failure> {
        if target == Target::Assembly || target.platform().is_text() {
            return Ok("-".into());
        }
        let input = &self.inputs()?[0];
        let extension = if self.embedding.is_wanted() { "h" } else { target.extension() };
        let names_stage = is_glsl_file(input);
        Ok(if names_stage { input.with_added_extension(extension) } else { input.with_extension(extension) })
    }

    fn target_of(&self, output: &NamedOutput) -> Result<Target, Failure> {
        if let Some(&first) = self.targets.first() {
            let named = Target::of_file(&output.path).map(Target::extension);
            let fits = |it: &Target| Some(it.extension()) == named;
            let fitting = output.after.into_iter().chain(self.targets.iter().copied()).find(fits);
            return Ok(fitting.or(output.after).unwrap_or(first));
        }
        let extension = output.path.extension().unwrap_or_default();
        if !self.embedding.is_wanted() && OTHER_EXTENSIONS.split(' ').any(|it| extension.eq_ignore_ascii_case(it)) {
            return usage(format!(
                "`-o {}` names a target that is not supported yet; `-target spirv` writes SPIR-V under any name",
                output.path.display()
            ));
        }
        Ok(Target::of_file(&output.path).unwrap_or(Target::Binary))
    }

    /// The contents of the file.
    pub fn encode(&self, words: &[u32], text: Option<&str>, target: Target) -> Result<Vec<u8>, Failure> {
        let bytes = text.map_or_else(|| target.encode(words), |text| Ok(text.into()))?;
        Ok(self.embedding.apply(bytes, target))
    }
}
