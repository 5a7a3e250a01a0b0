//! A module's meaning depends on its text, its options and its imports, and on nothing else: not on how the program is cut
//! up, not on its neighbours, and not on what was compiled before.

mod generators;
mod support;

use std::collections::BTreeMap;

use fastrand::Rng;
use generators::programs;
use slangish::{Compiler, MemoryFiles, Options, Output};

/// It gives the generator's names other meanings. `bridge` imports it, so nothing else sees it.
const STRANGER: &str = "\
struct S0 { bool other; }
interface IStep { float apply(); }
struct StepA : IStep { float apply() { return 2; } }
extension int : IStep { float apply() { return 3; } }
int note(int x) { return 0; }
static const int Box = 1;
struct given {}
float3 operator+(float3 a, float3 b) { return a; }
";

/// File names and their text.
#[derive(Clone, Default)]
struct Project(BTreeMap<String, String>);

impl Project {
    fn of(files: &[(&str, &str)]) -> Project {
        Project(files.iter().map(|&(name, text)| (format!("{name}.slang"), text.to_owned())).collect())
    }

    fn files(&self) -> MemoryFiles {
        self.0.iter().fold(MemoryFiles::default(), |files, (name, text)| files.with(name, text.as_str()))
    }

    fn compile(&self, options: &Options) -> Output {
        slangish::compile_with(&self.files(), &["main.slang"], options)
    }

    fn module(&self, options: &Options) -> Vec<u32> {
        let output = self.compile(options);
        output.spirv.unwrap_or_else(|| panic!("{}", messages(&output.diagnostics)))
    }

    fn edit(&mut self, name: &str, old: &str, new: &str) {
        let text = self.0.get_mut(name).unwrap();
        assert!(text.contains(old), "{name} has no `{old}`");
        *text = text.replace(old, new);
    }
}

fn messages(diagnostics: &[slangish::Diagnostic]) -> String {
    diagnostics.iter().map(ToString::to_string).collect()
}

/// Cuts the program between some of its declarations. Each part imports the earlier ones, in any order.
fn split(source: &str, rng: &mut Rng) -> Project {
    let mut parts = vec![String::new()];
    let mut depth = 0;
    for line in source.lines() {
        let last = parts.last().unwrap();
        if depth == 0 && last.trim_end().ends_with([';', '}']) && rng.u32(..5) == 0 {
            parts.push(String::new());
        }
        *parts.last_mut().unwrap() += &format!("{line}\n");
        depth = depth + line.matches('{').count() - line.matches('}').count();
    }
    let mut project = Project::of(&[("stranger", STRANGER), ("bridge", "import stranger;")]);
    for (index, part) in parts.iter().enumerate() {
        let mut imports: Vec<_> = (0..index).map(|earlier| format!("import part{earlier};\n")).collect();
        imports.extend(rng.bool().then(|| "import bridge;\n".into()));
        rng.shuffle(&mut imports);
        let name = if index + 1 == parts.len() { "main".into() } else { format!("part{index}") };
        project.0.insert(format!("{name}.slang"), imports.concat() + part);
    }
    project
}

fn assert_same(kept: &Output, fresh: &Output) {
    assert_eq!(messages(&kept.diagnostics), messages(&fresh.diagnostics));
    assert_eq!(kept.files, fresh.files);
    assert_eq!(format!("{:?}", kept.reflection), format!("{:?}", fresh.reflection));
    assert!(kept.spirv == fresh.spirv, "the modules differ");
}

#[test]
fn a_program_means_the_same_however_it_is_cut_into_modules() {
    for seed in support::seeds(0..25) {
        let whole = programs::shader(seed);
        let expected = Project::of(&[("main", &whole.source)]).module(&whole.options);
        let mut rng = Rng::with_seed(seed);
        for _ in 0..2 {
            assert!(split(&whole.source, &mut rng).module(&whole.options) == expected, "seed {seed}");
        }
    }
}

#[test]
fn kept_modules_give_what_fresh_ones_do() {
    let compiler = Compiler::default();
    for seed in support::seeds(0..12) {
        let mut whole = programs::shader(seed);
        whole.options.debug_info = seed % 2 == 0;
        let project = split(&whole.source, &mut Rng::with_seed(seed));
        let fresh = project.compile(&whole.options);
        for _ in 0..2 {
            assert_same(&compiler.compile_with(&project.files(), &["main.slang"], &whole.options), &fresh);
        }
    }
}

fn engine() -> Project {
    let main = "import lights;\nRWStructuredBuffer<float> results;\n\
                [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { results[0] = shine(Lamp(results[1])); }";
    let lights = "__exported import base;\n#include \"scale.slang\"\n\
                  struct Lamp : ILight { float power; float glow() { int whole = power; return whole * SCALE; } }";
    let base = "interface ILight { float glow(); }\n#ifdef DIM\nstatic const float bias = DIM;\n#else\n\
                static const float bias = 1;\n#endif\nfloat shine<L : ILight>(L light) { return light.glow() + bias; }";
    Project::of(&[("main", main), ("lights", lights), ("base", base), ("scale", "#define SCALE 2")])
}

#[test]
fn a_compiler_notices_each_edit_and_each_macro() {
    let edits = [
        ("scale.slang", "2", "3"),
        ("base.slang", "+ bias", "- bias"),
        ("base.slang", "float glow();", "float glow(); float range();"),
        ("lights.slang", "float power;", "float power;\n\nfloat range() { return 1; }"),
        ("lights.slang", "__exported ", ""),
        ("main.slang", "import lights;", "import lights; import base;"),
        ("scale.slang", "3", "2"),
    ];
    let compiler = Compiler::default();
    let mut project = engine();
    let mut verdicts = Vec::new();
    for (name, old, new) in edits {
        project.edit(name, old, new);
        for defines in [&[][..], &[("DIM", "0.5")], &[("UNUSED", "1")], &[("DIM", "0.25")]] {
            let mut options = Options::default();
            options.defines = defines.iter().map(|&(name, value)| (name.into(), value.into())).collect();
            assert_same(
                &compiler.compile_with(&project.files(), &["main.slang"], &options),
                &project.compile(&options),
            );
        }
        verdicts.push(project.compile(&Options::default()).spirv.is_some());
    }
    assert_eq!(verdicts, [true, true, false, true, false, true, true]);
}

#[test]
fn threads_can_share_a_compiler() {
    let compiler = Compiler::default();
    let project = engine();
    let work = |thread: u32| {
        for round in 0..6 {
            let mut options = Options::default();
            options.defines.push(("DIM".into(), ((thread + round) % 3).to_string()));
            assert_same(
                &compiler.compile_with(&project.files(), &["main.slang"], &options),
                &project.compile(&options),
            );
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|thread| _ = scope.spawn(move || work(thread))));
}

/// Whether `value` folds to 4321, in a shader that starts with these lines.
fn folds(lines: &str, value: &str, modules: &[(&str, &str)]) -> Result<bool, String> {
    let main = format!(
        "{lines}\nRWStructuredBuffer<int> results;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ results[0] = {value}; }}"
    );
    let output = Project::of(&[modules, &[("main", &main)]].concat()).compile(&Options::default());
    output.spirv.map(|words| words.contains(&4321)).ok_or_else(|| messages(&output.diagnostics))
}

#[test]
fn each_module_keeps_its_own_conformance() {
    let modules = [
        ("shape", "interface ISize { int size(); } struct Tile {} int measure<T : ISize>(T it) { return it.size(); }"),
        (
            "a",
            "import shape; extension Tile : ISize { int size() { return 43; } } int first() { Tile t; return measure(t); }",
        ),
        (
            "b",
            "import shape; extension Tile : ISize { int size() { return 21; } } int second() { Tile t; return measure(t); }",
        ),
    ];
    for imports in ["import a; import b;", "import b; import a;"] {
        assert_eq!(folds(imports, "first() * 100 + second()", &modules), Ok(true));
    }
}

#[test]
fn an_export_stands_for_an_extern_in_a_module_that_does_not_import_it() {
    let user = "interface IDigits { static int get(); }\nextern struct Digits : IDigits;\nextern static const int scale;\n\
                extern int last();\nint total() { return Digits.get() * scale + last(); }";
    let giver = "import user;\nstruct Given : IDigits { static int get() { return 43; } }\n\
                 export struct Digits : IDigits = Given;\nexport static const int scale = 100;\nexport int last() { return 21; }";
    let modules = [("user", user), ("giver", giver)];
    for imports in ["import user; import giver;", "import giver; import user;"] {
        assert_eq!(folds(imports, "total()", &modules), Ok(true));
    }
    assert!(folds("import user;", "total()", &modules).is_err_and(|message| message.contains("exports")));
}

#[test]
fn the_options_can_stand_in_for_an_exporting_module() {
    let main = "namespace tuning { extern static const uint scale; }\nextern struct Number : IInteger;\n\
                RWStructuredBuffer<int> results;\n\
                [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { results[0] = tuning::scale * 100 + sizeof(Number); }";
    let compile = |exports: &[(&str, &str)]| {
        let mut options = Options::default();
        options.exports = exports.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let output = Project::of(&[("main", main)]).compile(&options);
        output.spirv.ok_or_else(|| messages(&output.diagnostics))
    };
    assert!(compile(&[("tuning::scale", "40 + 3"), ("Number", "int64_t")]).unwrap().contains(&4308));
    assert!(compile(&[("scale", "1"), ("Number", "float")]).unwrap_err().contains("doesn't conform"));
    assert!(compile(&[("scale", "1; int more = 2")]).unwrap_err().contains("is not a type or a value"));
    assert!(compile(&[("size", "1")]).unwrap_err().contains("no module has an `extern`"));
}
