//! Carries out another compiler's command line, once `flags/tools` has translated it.

use std::ffi::OsString;
use std::path::PathBuf;

use rspirv::binary::Assemble;
use rspirv::dr::{Module, Operand};

use super::{Failure, Outcome, depfile, embed, help, output, report, shaders, targets, usage};
use crate::compile::Goal;
use crate::diagnostics::Code;
use crate::flags::targets::Target;
use crate::flags::tools::{Form, Tool};
use crate::flags::{Call, Request};
use crate::{Diagnostic, Disk, Language};

/// A module or a preprocessed text, and the files that it came from.
#[derive(Default)]
struct Product {
    words: Vec<u32>,
    text: String,
    sources: Vec<PathBuf>,
}

/// Every input is compiled and reported. If one fails, nothing is written.
pub fn run(tool: &Tool, words: &[OsString]) -> Outcome {
    let mut files = Vec::new();
    let mut sources = Vec::new();
    let mut has_failed = false;
    for call in tool.translate(words)? {
        match call.request {
            Some(Request::Help) => return output::print(help::tool_help(tool).as_bytes()),
            Some(Request::Version) => return output::print(help::VERSION.as_bytes()),
            None => {}
        }
        let mut product = match produce(&call) {
            Err(Failure::Reported) => {
                has_failed = true;
                continue;
            }
            product => product?,
        };
        for (path, form) in &call.translation.files {
            files.push((path.clone(), encode(&product, form)?));
        }
        sources.append(&mut product.sources);
    }
    if has_failed { Err(Failure::Reported) } else { output::write_all(&files, &sources) }
}

fn produce(call: &Call) -> Result<Product, Failure> {
    let asked = &call.translation;
    if asked.files.is_empty() {
        return shaders::check(call, &Disk).map(|_| Product::default());
    }
    if asked.files.iter().all(|(_, form)| matches!(form, Form::Preprocessed | Form::Dependencies(_))) {
        let (text, sources) = shaders::preprocessed(call, &Disk)?;
        return Ok(Product { text, sources, ..Product::default() });
    }
    let compiled = shaders::compiled(call, &Disk, Goal::Module, |phases| phases.requested_extensions())?;
    let mut product = Product { words: compiled.words, sources: compiled.sources, ..Product::default() };
    let is_hlsl = call.options.language == Some(Language::Hlsl);
    if !is_hlsl && asked.entry_name.is_none() {
        return Ok(product);
    }
    let mut module = targets::load(&product.words)?;
    if is_hlsl {
        let mut faults = unlisted_extensions(&asked.extensions, &compiled.described, &module);
        for fault in &mut faults {
            fault.message.insert_str(0, &format!("{}: ", call.inputs[0].display()));
        }
        report(&faults, call.style)?;
    }
    if let Some(name) = &asked.entry_name {
        let [entry] = &mut module.entry_points[..] else { return usage("only a lone entry point can be renamed") };
        entry.operands[2] = Operand::LiteralString(name.clone());
        product.words = module.assemble();
    }
    Ok(product)
}

fn unlisted_extensions(allowed: &[String], requested: &[String], module: &Module) -> Vec<Diagnostic> {
    let is_allowed = |name: &str| {
        allowed.is_empty() || allowed.iter().any(|it| it == name || it == "KHR" && name.starts_with("SPV_KHR_"))
    };
    let names = module.extensions.iter().map(|it| it.operands[0].unwrap_literal_string());
    let fault = |name| format!("the module needs {name}; add `-fspv-extension={name}`");
    names
        .filter(|name| !is_allowed(name) && !requested.iter().any(|it| it == name))
        .map(|name| Diagnostic::without_place(Code::Capability, fault(name)))
        .collect()
}

fn encode(product: &Product, form: &Form) -> Result<Vec<u8>, Failure> {
    let bytes = Target::Binary.encode(&product.words)?;
    let text = match form {
        Form::Binary => return Ok(bytes),
        Form::Assembly => return Target::Assembly.encode(&product.words),
        Form::Dependencies(target) => return depfile::rule(&[target], &product.sources),
        Form::Preprocessed => product.text.clone(),
        // It may be included where a comma follows.
        Form::Numbers => format!("{}\n", embed::list(&bytes, 4).trim_end_matches([',', '\n'])),
        Form::Initializer => format!("{{\n{}}}\n", embed::list(&bytes, 4)),
        Form::Array { name, width: 4 } => format!("#pragma once\n{}", embed::numbers(name, &bytes, 4)),
        Form::Array { name, width } => embed::numbers(name, &bytes, *width),
    };
    Ok(text.into_bytes())
}
