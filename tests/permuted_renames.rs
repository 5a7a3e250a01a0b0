//! Renames names in seeded shaders that are full of namesakes and conditionals. After a rename that is accepted, each
//! permutation that compiled must give the same module.

#[path = "support/editor.rs"]
mod editor;
mod support;

use editor::{Editor, edited};
use fastrand::Rng;
use serde_json::{Value, json};
use slangish::{MemoryFiles, Options};

const MACROS: [&str; 3] = ["A", "B", "C"];
const NAMES: [&str; 2] = ["near", "far"];
const FRESH: &str = "fresh";
const FILES: [&str; 2] = ["main.slang", "shared.slangh"];
const RENAMES_PER_SHADER: usize = 6;

struct Writer {
    random: Rng,
    /// Each declaration has a value of its own, so that the module shows which one is meant.
    count: u32,
}

impl Writer {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.random.usize(..words.len())]
    }

    fn number(&mut self) -> u32 {
        self.count += 7;
        self.count
    }

    fn condition(&mut self) -> String {
        let [first, second] = [self.pick(&MACROS), self.pick(&MACROS)];
        match self.random.u8(..7) {
            0 | 1 => format!("#ifdef {first}"),
            2 => format!("#ifndef {first}"),
            3 => format!("#if {first}"),
            4 => format!("#if {first} != 1"),
            5 => format!("#if defined({first}) && !defined({second})"),
            _ => format!("#if {first} || {second}"),
        }
    }

    fn maybe(&mut self, write: fn(&mut Self) -> String) -> String {
        match self.random.u8(..4) {
            0 => write(self),
            1 => format!("{}\n{}\n#endif", self.condition(), self.either(write)),
            _ => format!("{}\n{}\n#endif", self.condition(), write(self)),
        }
    }

    fn either(&mut self, write: fn(&mut Self) -> String) -> String {
        match self.random.u8(..4) {
            0 => write(self),
            1 => format!("{}\n{}\n#else\n{}\n#endif", self.condition(), self.either(write), write(self)),
            _ => format!("{}\n{}\n#else\n{}\n#endif", self.condition(), write(self), write(self)),
        }
    }

    fn kind(&mut self) -> &'static str {
        self.pick(&["Low", "High"])
    }

    fn fields(&mut self) -> String {
        NAMES.map(|name| format!("int {name} = {};", self.number())).join(" ")
    }

    fn header(&mut self) -> String {
        let constants = NAMES.map(|name| format!("static const int {name} = {};", self.number()));
        [
            format!("struct Low {{ {} }};\nstruct High {{ {} }};", self.fields(), self.fields()),
            constants.join("\n"),
            self.either(|this| format!("typedef {} Kind;", this.kind())),
            self.either(|this| format!("#define KIND {}", this.pick(&["Low", "High", "Kind"]))),
            self.either(|this| format!("#define READ(it) {}", this.pick(&["it.near", "it.far", "near", "far", "1"]))),
            format!("namespace calls {{\nint near(float it) {{ return {}; }}", self.number()),
            self.maybe(|this| format!("int {}(int it) {{ return {}; }}", this.pick(&NAMES), this.number())),
            format!("int far(float it) {{ return {}; }}\n}}", self.number()),
            self.either(|this| format!("typedef {} Number;", this.pick(&["int", "float"]))),
            "static KIND thing = {};\n".into(),
        ]
        .join("\n")
    }

    fn statement(&mut self) -> String {
        let name = self.pick(&NAMES);
        let value = match self.random.u8(..6) {
            0 => format!("thing.{name}"),
            1 => format!("{}().{name}", self.pick(&["Low", "High", "Kind"])),
            2 => "READ(thing)".into(),
            3 => format!("calls.{name}({}(1))", self.pick(&["Number", "int", "float"])),
            _ => name.into(),
        };
        format!("sum = sum * 3 + {value};")
    }

    fn local(&mut self) -> String {
        match self.random.u8(..3) {
            0 => format!("{} thing = {{}};", self.pick(&["Low", "High", "KIND"])),
            _ => format!("int {} = {};", self.pick(&NAMES), self.number()),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let local = self.maybe(Self::local);
        let inner = if depth > 0 { self.block(depth - 1) } else { String::new() };
        format!("{{\n{local}\n{inner}\n{}\n}}", self.maybe(Self::statement))
    }

    fn shader(&mut self) -> [String; 2] {
        let start = "#include \"shared.slangh\"\nRWStructuredBuffer<int> sums;\n[numthreads(1, 1, 1)] void main() {";
        [
            format!("{start}\nint sum = sums[0];\n{}\n{}\nsums[0] = sum;\n}}\n", self.block(1), self.block(0)),
            self.header(),
        ]
    }
}

/// For each way to define the macros, the module without its names.
fn modules(texts: &[String; 2]) -> Vec<Option<Vec<u32>>> {
    let files = MemoryFiles::default().with(FILES[0], &*texts[0]).with(FILES[1], &*texts[1]);
    let compile = |bits: u32| {
        let defined = MACROS.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
        let mut options = Options::default();
        options.defines = defined.map(|(_, name)| (name.to_string(), "1".into())).collect();
        let words = slangish::compile_with(&files, &FILES[..1], &options).spirv?;
        let mut module = rspirv::dr::load_words(words).unwrap();
        module.debug_names.clear();
        Some(rspirv::binary::Assemble::assemble(&module))
    };
    (0..1 << MACROS.len()).map(compile).collect()
}

/// How many renames were accepted.
fn try_renames(seed: u64) -> usize {
    let mut writer = Writer { random: Rng::with_seed(seed), count: 0 };
    let texts = writer.shader();
    let before = modules(&texts);
    let folder = support::folder(&[(FILES[0], &texts[0]), (FILES[1], &texts[1])]);
    let mut editor = Editor::start(folder.path(), Value::Null);
    FILES.iter().zip(&texts).for_each(|(file, text)| editor.open(file, text));
    let mut accepted = 0;
    for _ in 0..RENAMES_PER_SHADER {
        let (which, old) = (writer.random.usize(..FILES.len()), writer.pick(&NAMES));
        let starts: Vec<_> = texts[which].match_indices(old).map(|it| it.0).collect();
        let Some(start) = writer.random.choice(starts) else { continue };
        let new = writer.pick(&[FRESH, FRESH, NAMES[0], NAMES[1]]);
        let answer =
            editor.ask("rename", FILES[which], &texts[which], &texts[which][..start], json!({ "newName": new }));
        let Some(changes) = answer.get("changes") else {
            assert_eq!(answer["code"], lsp_server::ErrorCode::RequestFailed as i32, "seed {seed}: {answer}");
            continue;
        };
        let renamed = [0, 1].map(|it| edited(&texts[it], changes.get(editor.uri(FILES[it])).unwrap_or(&json!([]))));
        let differing = before.iter().zip(modules(&renamed)).position(|(old, new)| old.is_some() && *old != new);
        let (was, is) = (texts.join("\n"), renamed.join("\n"));
        assert_eq!(
            differing, None,
            "seed {seed}: `{old}` to `{new}` changes this permutation of\n{was}\nwhich became\n{is}"
        );
        accepted += 1;
    }
    editor.stop();
    accepted
}

#[test]
fn a_rename_keeps_every_permutation() {
    let seeds = support::seeds(0..25);
    let accepted: usize = seeds.clone().map(try_renames).sum();
    println!("{accepted} renames were accepted");
    assert!(accepted >= seeds.count(), "too few renames were accepted to show anything");
}
