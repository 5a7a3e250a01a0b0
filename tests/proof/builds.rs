//! Runs a compiler's binary, and remembers its answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rspirv::binary::Disassemble;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::inputs::Input;
use crate::support;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Optimized,
    Debugging,
}

impl Level {
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Level::Optimized => &[],
            Level::Debugging => &["-O0", "-g"],
        }
    }
}

/// All that one call gave. What wasn't written is empty.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub status: String,
    /// A line of JSON for each.
    pub diagnostics: String,
    pub reflection: String,
    pub module: Vec<u32>,
}

impl Answer {
    pub fn save(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("diagnostics.json"), &self.diagnostics).unwrap();
        fs::write(folder.join("reflection.json"), &self.reflection).unwrap();
        fs::write(folder.join("module.spv"), bytemuck::cast_slice(&self.module)).unwrap();
        if let Ok(module) = rspirv::dr::load_words(&self.module) {
            fs::write(folder.join("module.spvasm"), module.disassemble()).unwrap();
        }
    }
}

pub struct Build {
    /// Named by the binary's hash. It holds the answers.
    folder: PathBuf,
    /// A copy, so that building again during a run can't put one binary's answers under another's hash.
    binary: PathBuf,
}

impl Build {
    pub fn open(original: &Path, store: &Path) -> Build {
        let bytes = fs::read(original).unwrap_or_else(|error| panic!("{}: {error}", original.display()));
        let folder = store.join(format!("{:032x}", xxh3_128(&bytes)));
        let binary = folder.join("slangish").with_extension(std::env::consts::EXE_EXTENSION);
        fs::create_dir_all(&folder).unwrap();
        fs::copy(original, &binary).unwrap();
        Build { folder, binary }
    }

    pub fn compiles(&self, input: &Input) -> bool {
        !self.answer(input, Level::Optimized).module.is_empty()
    }

    pub fn answer(&self, input: &Input, level: Level) -> Answer {
        let path = self.folder.join(format!("{:032x}.json", input.hash(level)));
        // A file that an interrupted run left half written doesn't parse, and is made again.
        if let Ok(bytes) = fs::read(&path)
            && let Ok(known) = serde_json::from_slice(&bytes)
        {
            return known;
        }
        let answer = self.call(input, level);
        fs::write(path, serde_json::to_vec(&answer).unwrap()).unwrap();
        answer
    }

    fn call(&self, input: &Input, level: Level) -> Answer {
        let scratch = tempfile::tempdir().unwrap();
        let reflection = scratch.path().join("reflection.json");
        let mut command = Command::new(&self.binary);
        command.current_dir(input.folder(scratch.path())).args(input.arguments(level));
        command.args(["-o", "-", "--diagnostic-format", "json", "-reflection-json"]).arg(&reflection);
        let output = command.output().unwrap();
        Answer {
            status: output.status.to_string(),
            diagnostics: String::from_utf8_lossy(&output.stderr).into(),
            reflection: fs::read_to_string(reflection).unwrap_or_default(),
            module: support::words(&output.stdout),
        }
    }
}

/// Every edit makes a new build, so the store would grow without end.
pub fn forget_all_but(kept: &[&Build], store: &Path) {
    for entry in store.read_dir().unwrap() {
        let folder = entry.unwrap().path();
        if kept.iter().all(|build| build.folder != folder) {
            fs::remove_dir_all(folder).unwrap();
        }
    }
}
