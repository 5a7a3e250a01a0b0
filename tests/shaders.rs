//! Runs each file under `tests/shaders` against the expectations inside it. `docs/testing.md` has the format.

mod support;

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use regex::Regex;

use slangish::reflect::Reflection;
use slangish::vulkan::{Binding, Error, Needs, Work};
use support::headers::{Headers, place, values};

fn main() {
    let mut trials = Vec::new();
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shaders"), "", &mut trials);
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn collect(folder: &Path, prefix: &str, trials: &mut Vec<Trial>) {
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let name = format!("{prefix}{}", path.file_name().unwrap().to_string_lossy());
        if !path.is_dir() {
            trials.push(Trial::test(name.clone(), move || {
                Test { name, text: std::fs::read_to_string(&path).unwrap(), path }.run();
                Ok(())
            }));
        } else if !name.ends_with("imported") {
            collect(&path, &format!("{name}/"), trials);
        }
    }
}

struct Test {
    name: String,
    path: PathBuf,
    text: String,
}

fn compare(what: &str, found: &[u8], expected: &str) {
    let wanted = values(expected);
    let found = &found[..wanted.len()];
    if expected.starts_with("f32") {
        let (found, wanted) = (support::floats(found), support::floats(&wanted));
        assert!(
            found.iter().zip(&wanted).all(|(a, b)| a == b || (a - b).abs() <= 1e-4 * b.abs().max(1.0)),
            "{what}: {found:?}, not {wanted:?}"
        );
    } else {
        assert_eq!(support::words(found), support::words(&wanted), "{what}");
    }
}

impl Test {
    fn headers(&self) -> Headers<'_> {
        Headers(&self.text)
    }

    fn run(&self) {
        // Its diagnostics are the same at every level.
        let Some((words, for_debugging)) = self.compile(&[]).zip(self.compile(&["-O0", "-g"])) else { return };
        let text = String::from_utf8(self.call(&["-target", "spirv-asm"]).stdout).unwrap();
        for (key, allowed) in [("has", 1..usize::MAX), ("once", 1..2), ("twice", 2..3), ("lacks", 0..1)] {
            for (_, pattern) in self.headers().get(key) {
                let regex = Regex::new(pattern).unwrap();
                let count = text.lines().filter(|line| regex.is_match(line)).count();
                assert!(allowed.contains(&count), "{key}: /{pattern}/ matches {count} lines of\n{text}");
            }
        }
        for (place, name) in self.headers().get("bound") {
            let decorated = |id: &str, with: &str| text.lines().any(|line| line == format!("OpDecorate {id} {with}"));
            let (set, binding) = place.split_once(' ').unwrap();
            let mut named =
                text.lines().filter_map(|line| line.strip_prefix("OpName ")?.strip_suffix(&format!(" \"{name}\"")));
            assert!(
                named
                    .any(|id| decorated(id, &format!("DescriptorSet {set}"))
                        && decorated(id, &format!("Binding {binding}"))),
                "`{name}` is not at {place} in\n{text}"
            );
        }
        let Some(mut device) = support::device(&self.name) else { return };
        for (words, is_plain) in [(words, true), (for_debugging, false)] {
            match device.validate(&words) {
                // The CPU driver lacks some extensions; there spirv-val is the judge.
                Err(Error::Unavailable(why))
                    if self.headers().get("device lacks").any(|(_, feature)| why.contains(feature)) =>
                {
                    return;
                }
                Err(Error::Unavailable(why)) => return support::skip(&self.name, &why),
                result => result.unwrap_or_else(|error| panic!("{error}")),
            }
            if is_plain {
                let reflection = self.reflection();
                device
                    .validate_reflected(&words, &reflection)
                    .unwrap_or_else(|error| panic!("from reflection: {error}"));
            }
            if self.headers().expects_results() {
                let mut work = self.headers().work();
                device.execute(&words, &mut work).unwrap_or_else(|error| panic!("{error}"));
                self.check_results(&work);
            }
        }
    }

    fn reflection(&self) -> Reflection {
        let output = support::compile_test(&self.path, self.headers().arguments(), |_| ());
        output.reflection.expect("the command compiled it")
    }

    fn call(&self, extra: &[&str]) -> std::process::Output {
        let file = self.path.file_name().unwrap().to_str().unwrap();
        let arguments: Vec<_> = [file, "-o", "-", "--diagnostic-format", "json"]
            .into_iter()
            .chain(self.headers().arguments())
            .chain(extra.iter().copied())
            .collect();
        support::slangish(self.path.parent().unwrap(), &arguments)
    }

    fn compile(&self, extra: &[&str]) -> Option<Vec<u32>> {
        let (file, output) = (self.path.file_name().unwrap().to_str().unwrap(), self.call(extra));

        let marks = self
            .text
            .lines()
            .zip(1..)
            .flat_map(|(line, number)| line.split("//~ ").skip(1).map(move |mark| (number, mark.trim())));
        let mut expected: Vec<_> = marks.map(|(number, mark)| (number, mark.split_once(' ').unwrap())).collect();
        let fails = expected.iter().any(|(_, (severity, _))| *severity == "error");
        for line in String::from_utf8(output.stderr).unwrap().lines() {
            let found: serde_json::Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("{line}"));
            let place = &found["labels"][0]["span"];
            let position = expected.iter().position(|(number, (severity, text))| {
                place["file"] == file
                    && place["line"] == *number
                    && found["severity"] == *severity
                    && line.contains(text)
            });
            expected.remove(
                position.unwrap_or_else(|| panic!("unexpected, at line {}: {}", place["line"], found["message"])),
            );
        }
        assert!(expected.is_empty(), "these were not reported: {expected:?}");
        assert_eq!(output.status.code(), Some(fails.into()));
        let needs_scalar_layout =
            self.text.contains("-layout") || self.text.contains("DataLayout") || uses_pointers(&output.stdout);
        if fails {
            return None;
        }
        let words = support::words(&output.stdout);
        support::spirv_val(&self.name, &words, needs_scalar_layout);
        // spirv-val passes over the stride of an array without a size.
        assert!(needs_scalar_layout || !Needs::of(&words).unwrap().features.contains("scalarBlockLayout"));
        Some(words)
    }

    fn check_results(&self, work: &Work) {
        for (binding, expected) in self.headers().get("expect") {
            let Binding::Buffer(found) = &work.bindings[&place(binding)] else {
                panic!("binding {binding} is a texture")
            };
            compare(&format!("binding {binding}"), found, expected);
        }
        for (place, expected) in self.headers().get("pixel") {
            let [x, y] = place.split(' ').map(|number| number.parse::<usize>().unwrap()).collect::<Vec<_>>()[..] else {
                panic!("a pixel has an x and a y")
            };
            compare(&format!("pixel {place}"), &work.pixels[16 * (y * work.size[0] as usize + x)..], expected);
        }
    }
}

/// What pointers point to has natural layout, which Vulkan calls scalar.
fn uses_pointers(module: &[u8]) -> bool {
    support::words(module).windows(2).any(|pair| {
        pair == [2 << 16 | spirv::Op::Capability as u32, spirv::Capability::PhysicalStorageBufferAddresses as u32]
    })
}
