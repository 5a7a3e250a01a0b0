//! The library gives what the command line does, from flags and from fields.

mod support;

use slangish::cli::{Answer, Command, flags};
use slangish::{Binding, BindingShift, CommandLine, LanguageVersion, MemoryFiles, Options, Profile, RegisterClass};

const SOURCE: &str = r#"
    Texture2D heights;
    uniform float scale;
    [shader("vertex")] float4 place(float4 at : AT) : SV_Position { return at * scale + heights.Load(0); }"#;

#[test]
fn flags_and_fields_give_the_programs_module_and_json() {
    let words = "-fvk-t-shift 16 all -fvk-bind-globals 3 2 -fvk-invert-y -fp-mode precise -std 2026 -g1 \
        -profile spirv_1_4 -restrictive-capability-check -target spirv";
    let folder = support::folder(&[("a.slang", SOURCE)]);
    let call: Vec<_> = words.split(' ').chain(["a.slang", "-reflection-json", "a.json"]).collect();
    assert!(support::slangish(folder.path(), &call).status.success());
    let written = |name: &str| std::fs::read(folder.path().join(name)).unwrap();

    let mut by_hand = Options::default();
    by_hand.binding_shifts.push(BindingShift { class: RegisterClass::ReadOnly, shift: 16, space: None });
    by_hand.globals_binding = Some(Binding { set: 2, binding: 3 });
    (by_hand.invert_y, by_hand.precise_floats) = (true, true);
    (by_hand.debug_info, by_hand.debug_source, by_hand.debug_variables) = (true, false, false);
    by_hand.language_version = LanguageVersion::Slang2026;
    (by_hand.spirv_version, by_hand.profile) = ((1, 4), Profile::Restrictive);
    let parsed = Options::from_flags(words.split(' ')).unwrap();
    assert_eq!(format!("{parsed:?}"), format!("{by_hand:?}"));

    by_hand.reflection_json = true;
    let output = slangish::compile_with(&MemoryFiles::default().with("a.slang", SOURCE), &["a.slang"], &by_hand);
    assert_eq!(output.spirv.unwrap(), support::words(&written("a.spv")));
    assert_eq!(output.reflection_json.unwrap().as_bytes(), written("a.json"));
}

#[test]
fn the_library_takes_every_flag_that_shapes_a_module() {
    let is_heeded = |answer| matches!(answer, Answer::Heeded);
    let left_out =
        flags().filter(|it| is_heeded(it.answer(Command::Manifest)) && !is_heeded(it.answer(Command::Library)));
    let names: Vec<_> = left_out.filter_map(|flag| flag.names().next()).collect();
    assert_eq!(names, ["-source-embed-style", "-source-embed-name", "--diagnostic-format", "-diagnostic-color"]);
}

#[test]
fn what_the_library_cannot_heed_is_refused() {
    for (words, why) in [
        ("-o a.spv", "`-o` is not for the library"),
        ("--help", "`--help` is not for the library"),
        ("-target spirv-asm", "is not for the library"),
        ("-fvk-invert-z", "did you mean `-fvk-invert-y`?"),
        ("-O0 a.slang", "`a.slang` is neither a flag"),
    ] {
        let said = Options::from_flags(words.split(' ')).unwrap_err().to_string();
        assert!(said.contains(why), "{said}");
    }
}

#[test]
fn an_entry_point_is_taken_from_the_file_before_it() {
    let (first, second) = ("float4 main() : SV_Position { return 0; }", "float4 main() : SV_Target { return 1; }");
    let files = MemoryFiles::default().with("a.slang", first).with("b.slang", second);
    let line = CommandLine::parse("a.slang -entry main -stage vertex b.slang -entry main -stage fragment".split(' '));
    let CommandLine { inputs, options, .. } = line.unwrap();
    assert_eq!(slangish::compile_with(&files, &inputs, &options).reflection.unwrap().entry_points.len(), 2);
}

#[test]
fn fields_are_checked_as_flags_are() {
    let mut options = Options::default();
    options.bindless_set = u32::MAX;
    assert_eq!(support::compile("far", SOURCE, &options).diagnostics[0].name, "limit");
    let mut options = Options::default();
    options.listed_pass = Some("polish".into());
    assert_eq!(support::compile("unlisted", SOURCE, &options).diagnostics[0].message, "there is no pass `polish`");
}

#[test]
fn a_file_can_be_checked_or_preprocessed_alone() {
    let files =
        MemoryFiles::default().with("a.slang", "#include \"b.h\"\nint count() { return COUNT; }").with("b.h", "");
    let options = Options::from_flags(["-DCOUNT=47"]).unwrap();
    assert!(slangish::check(&files, &["a.slang"], &options).is_empty());
    assert_eq!(slangish::check(&files, &["a.slang"], &Options::default())[0].name, "unknown-name");
    let expanded = slangish::preprocess(&files, "a.slang", &options);
    assert!(expanded.text.contains("47"), "{}", expanded.text);
    assert_eq!(expanded.files.len(), 2);
}
