//! Compares this build with another, to show that a change to the compiler changes nothing else.
//!
//! `SLANGISH_BASELINE` names the other build's binary. `docs/testing.md` has the rest.

mod builds;
#[path = "../generators/mod.rs"]
mod generators;
mod inputs;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use builds::{Build, Level};
use inputs::Input;
use libtest_mimic::{Arguments, Failed, Trial};
use rayon::prelude::*;
use verdicts::Standard;

struct Proof {
    baseline: Build,
    current: Build,
    standard: Standard,
}

static PROOF: LazyLock<Option<Proof>> = LazyLock::new(Proof::from_environment);

/// Gives a group's inputs. It may ask the baseline which shaders compile.
type Group = fn(&Build) -> Vec<Input>;

const GROUPS: [(&str, Group); 7] = [
    ("shaders", inputs::shader_tests),
    ("samples", inputs::samples),
    ("programs", inputs::programs),
    ("library", inputs::library),
    ("placements", inputs::placements),
    ("mutations", inputs::mutations),
    ("folder", inputs::given_folder),
];

fn main() {
    let mut arguments = Arguments::from_args();
    // A group fills every core by itself, and prints as it ends.
    arguments.test_threads = Some(1);
    let is_set = |name| std::env::var_os(name).is_some();
    let mut trials = Vec::new();
    for (name, group) in GROUPS {
        let can_run = is_set("SLANGISH_BASELINE") && (name != "folder" || is_set("SLANGISH_SHADERS"));
        let run = move || PROOF.as_ref().ok_or("SLANGISH_BASELINE is not set")?.run(name, group);
        trials.push(Trial::test(name, run).with_ignored_flag(!can_run));
    }
    let serve = || {
        generators::programs::runner::serve();
        // Its parent has ended, so nobody would read the harness's summary.
        std::process::exit(0)
    };
    trials.push(Trial::test("serve", serve).with_ignored_flag(true));
    libtest_mimic::run(&arguments, trials).exit();
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("proof").join(name)
}

impl Proof {
    fn from_environment() -> Option<Proof> {
        let standard = match std::env::var("SLANGISH_PROOF").as_deref() {
            Err(_) | Ok("same") => Standard::Same,
            Ok("equal") => Standard::Equal,
            Ok(other) => panic!("SLANGISH_PROOF is `same` or `equal`, not `{other}`"),
        };
        let store = scratch("builds");
        let baseline = Build::open(Path::new(&std::env::var_os("SLANGISH_BASELINE")?), &store);
        let current = Build::open(Path::new(env!("CARGO_BIN_EXE_slangish")), &store);
        builds::forget_all_but(&[&baseline, &current], &store);
        Some(Proof { baseline, current, standard })
    }

    fn run(&self, name: &str, group: Group) -> Result<(), Failed> {
        let differences = scratch("differences").join(name);
        if differences.exists() {
            std::fs::remove_dir_all(&differences)?;
        }
        let inputs = group(&self.baseline);
        if inputs.is_empty() {
            return Err("there is no input".into());
        }
        let lines: Vec<_> = inputs.par_iter().filter_map(|input| self.compare(input, &differences)).collect();
        let compiled = inputs.iter().filter(|input| self.baseline.compiles(input)).count();
        print!("{} inputs, {compiled} compile, {} differ: ", inputs.len(), lines.len());
        if lines.is_empty() {
            return Ok(());
        }
        Err(format!("{}\nsaved in {}", lines.join("\n"), differences.display()).into())
    }

    /// Describes and saves the input's first difference.
    fn compare(&self, input: &Input, differences: &Path) -> Option<String> {
        for level in [Level::Optimized, Level::Debugging] {
            let before = self.baseline.answer(input, level);
            let after = self.current.answer(input, level);
            let Err(difference) = self.standard.judge(input, level, &before, &after) else { continue };
            let folder = differences.join(&input.label);
            input.save(level, &folder);
            before.save(&folder.join("before"));
            after.save(&folder.join("after"));
            let flags = level.flags().iter().map(|flag| format!(" {flag}")).collect::<String>();
            return Some(format!("{}{flags}: {difference}", input.label));
        }
        None
    }
}
