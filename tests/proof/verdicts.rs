//! Decides whether two answers agree, and says in a line how they don't.

use std::sync::{LazyLock, Mutex};

use slangish::vulkan::{Binding, Error};

use crate::builds::{Answer, Level};
use crate::generators::programs::runner::Runner;
use crate::inputs::{Input, Run};
use crate::support::{self, headers::Headers};

const HEADER_WORDS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Standard {
    /// Byte for byte.
    Same,
    /// The module may change, if it stays valid, doesn't grow and computes the same.
    Equal,
}

impl Standard {
    pub fn judge(self, input: &Input, level: Level, before: &Answer, after: &Answer) -> Result<(), String> {
        compare_diagnostics(&before.diagnostics, &after.diagnostics)?;
        if before.status != after.status {
            return Err(format!("was {}, is {}", before.status, after.status));
        }
        if before.reflection != after.reflection {
            return Err("the reflection differs".into());
        }
        if before.module == after.module {
            return Ok(());
        }
        let size_before = instruction_count(&before.module);
        let size_after = instruction_count(&after.module);
        if self == Standard::Same {
            return Err(format!("the module differs ({size_before} instructions, now {size_after})"));
        }
        // The graver faults come first, so that growth doesn't hide them.
        if let Some(complaint) = support::complaint(&input.label, &after.module, true) {
            return Err(format!("invalid: {}", brief(&complaint)));
        }
        compare_results(input, &before.module, &after.module)?;
        if level == Level::Optimized && size_after > size_before {
            return Err(format!("grew from {size_before} instructions to {size_after}"));
        }
        Ok(())
    }
}

fn brief(text: &str) -> String {
    text.lines().next().unwrap_or_default().chars().take(100).collect()
}

fn compare_diagnostics(before: &str, after: &str) -> Result<(), String> {
    if before == after {
        return Ok(());
    }
    let shared = before.lines().zip(after.lines()).take_while(|(old, new)| old == new).count();
    let old = describe(before.lines().nth(shared));
    let new = describe(after.lines().nth(shared));
    if old == new {
        return Err(format!("the details differ in {old}"));
    }
    Err(format!("said {old}, says {new}"))
}

fn describe(diagnostic: Option<&str>) -> String {
    let Some(line) = diagnostic else { return "nothing more".into() };
    let Ok(parsed) = serde_json::from_str::<serde_json::Value>(line) else { return format!("\"{}\"", brief(line)) };
    let message = brief(parsed["message"].as_str().unwrap_or_default());
    format!("\"{message}\" (line {})", parsed["labels"][0]["span"]["line"])
}

fn instruction_count(words: &[u32]) -> usize {
    let mut count = 0;
    let mut at = HEADER_WORDS;
    while let Some(first) = words.get(at) {
        count += 1;
        at += (*first as usize >> 16).max(1);
    }
    count
}

fn compare_results(input: &Input, before: &[u32], after: &[u32]) -> Result<(), String> {
    let run = match input.run {
        Run::Never => return Ok(()),
        Run::AsProgram => run_program,
        Run::AsHeadersSay => run_shader_test,
    };
    let old = run(input, before).map_err(|why| format!("the baseline's module doesn't run: {}", brief(&why)))?;
    let new = run(input, after).map_err(|why| brief(&why))?;
    if old != new {
        return Err("the results on the device differ".into());
    }
    Ok(())
}

/// Gives no words where there is no device.
fn run_program(input: &Input, module: &[u32]) -> Result<Vec<u32>, String> {
    static RUNNER: LazyLock<Mutex<Runner>> = LazyLock::new(Mutex::default);
    if support::device(&input.label).is_none() {
        return Ok(Vec::new());
    }
    RUNNER.lock().unwrap().run(module)
}

/// Gives the words of all buffers and pixels, or none where no device can run the test.
fn run_shader_test(input: &Input, module: &[u32]) -> Result<Vec<u32>, String> {
    let Some(mut device) = support::device(&input.label) else { return Ok(Vec::new()) };
    let headers = Headers(&input.source);
    let is_known_lack = |why: &str| headers.get("device lacks").any(|(_, feature)| why.contains(feature));
    let mut work = headers.work();
    match device.execute(module, &mut work) {
        Ok(()) => {}
        Err(Error::Unavailable(why)) if is_known_lack(&why) => return Ok(Vec::new()),
        Err(error) => return Err(error.diagnostics()[0].message.clone()),
    }
    let mut words = support::words(&work.pixels);
    for binding in work.bindings.values() {
        if let Binding::Buffer(bytes) = binding {
            words.extend(support::words(bytes));
        }
    }
    Ok(words)
}
