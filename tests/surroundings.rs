//! Files as people save them, and faults outside the compiler.

mod support;

use std::process::{Command, Stdio};

use slangish::{Confined, MemoryFiles, Options};

const CLEAN: &str = "#include \"lib/gain.h\"\n#define TWICE(x) \\\n    (2 * (x))\n// NOTE\n[shader(\"fragment\")]\nfloat4 paint(float4 c : C) : SV_Target\n{\n    return /* NOTE */ TWICE(c) * GAIN;\n}\n";

fn compile(text: Vec<u8>) -> slangish::Output {
    let files = MemoryFiles::default()
        .with("test.slang", text)
        .with("lib/gain.h", "\u{feff}#define GAIN 3 // no final newline");
    slangish::compile_with(&files, &["test.slang"], &Options::default())
}

/// Each way of saving `text`, with how many characters that adds to its comments.
fn as_saved(text: &str) -> Vec<(Vec<u8>, isize)> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.replace("NOTE", "café").chars().map(|c| c as u8).collect();
    // The second byte of this Shift JIS character is that of `\`.
    let shift_jis = text.replace("// NOTE", "// \u{95}\\").chars().map(|c| c as u8).collect();
    vec![
        (shift_jis, 0),
        (text.replace('\n', "\r\n").into(), 0),
        (text.replace('\n', "\r").into(), 0),
        (format!("\u{feff}{}", text.trim_end()).into(), 0),
        (text.replace("    ", "\t").into(), -3),
        (text.replace("NOTE", "着色器").into(), -1),
        (text.replace("lib/", "lib\\").into(), 0),
        (latin1, 0),
        (utf16, 0),
    ]
}

#[test]
fn the_way_a_file_is_saved_changes_neither_module_nor_columns() {
    let clean = compile(CLEAN.into()).spirv.unwrap();
    for (text, _) in as_saved(CLEAN) {
        assert_eq!(compile(text).spirv.as_ref(), Some(&clean));
    }
    for (text, shift) in as_saved(&CLEAN.replace("* GAIN", "* gian")) {
        assert_eq!(compile(text).diagnostics[0].labels[0].location.start(), (8, 34usize.strict_add_signed(shift)));
    }
}

#[test]
fn pasted_characters_are_named() {
    let without_mark = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (text, wanted) in [
        (CLEAN.replace("return ", "return\u{a0}").into(), "non-breaking space"),
        (CLEAN.replace("\"fragment\"", "“fragment”").into(), "curly quote"),
        (CLEAN.replace("\"lib/gain.h\"", "“lib/gain.h”").into(), "curly quote"),
        (CLEAN.replace("#define ", "#define\u{a0}").into(), "non-breaking space"),
        (format!("#if 1\u{a0}\n#endif\n{CLEAN}").into(), "non-breaking space"),
        (without_mark, "UTF-16"),
    ] {
        let diagnostics = compile(text).diagnostics;
        assert!(diagnostics[0].message.contains(wanted), "{}", diagnostics[0]);
    }
}

#[test]
fn a_confined_compile_reads_nothing_outside() {
    let shader = |line: &str| format!("{line}\n[numthreads(1, 1, 1)] void main() {{}}");
    let folder = support::folder(&[("secret.slang", "#error leaked"), ("mods/own.slang", "")]);
    let outside = folder.path().join("secret.slang");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, folder.path().join("mods/link.slang")).unwrap();
    let absolute = format!("#include \"{}\"", outside.display());
    for line in ["import own;", "#include \"../secret.slang\"", "import \"../secret\";", "import link;", &absolute] {
        std::fs::write(folder.path().join("mods/test.slang"), shader(line)).unwrap();
        let output = slangish::compile_with(
            &Confined::to([folder.path().join("mods")]),
            &[folder.path().join("mods/test.slang")],
            &Options::default(),
        );
        assert_eq!(
            output.diagnostics.iter().map(|it| it.name).collect::<Vec<_>>(),
            ["file"][..usize::from(line != "import own;")],
            "{line}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_had_is_named() {
    let folder = support::folder(&[("test.slang", "import folder;"), ("folder.slang/file", "")]);
    for (file, wanted) in [("absent.slang", "can't read `absent.slang`"), ("test.slang", "can't read `folder.slang`")] {
        let output = support::slangish(folder.path(), &[file]);
        assert!(String::from_utf8_lossy(&output.stderr).contains(wanted) && output.status.code() == Some(1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_leaves_the_old_output_whole() {
    let table: String = (0..2000).map(|number| format!("{number}, ")).collect();
    let source = format!(
        "static const int t[] = {{ {table} }}; [shader(\"fragment\")] int paint(int i : I) : SV_Target {{ return t[i]; }}"
    );
    let folder = support::folder(&[("test.slang", &source), ("test.spv", "earlier"), ("other.spv", "")]);
    // Past the limit on a file's size, the process is killed in mid-write; with the signal ignored, the write fails.
    for (script, wanted) in [
        ("ulimit -c 0; ulimit -f 1; exec \"$0\" test.slang", ""),
        ("trap '' XFSZ; ulimit -f 1; exec \"$0\" test.slang", "can't write `test.spv`"),
        ("exec \"$0\" test.slang -o /dev/full", "can't write `/dev/full`"),
        ("exec \"$0\" test.slang -o ./test.slang", "is also an input"),
        ("ln -sf test.slang other.spv; exec \"$0\" test.slang -o other.spv", "is also an input"),
        ("ln -sf test.slang link.slang; exec \"$0\" link.slang -o link.slang", "is also an input"),
        (
            "echo '#include \"test.slang\"' > outer.slang; exec \"$0\" bindgen outer.slang -o test.slang",
            "is also an input",
        ),
        ("exec \"$0\" test.slang -depfile ./test.spv", "two outputs are both"),
    ] {
        let output = Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_slangish")])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(wanted), "{script}");
        assert_eq!(
            ["test.spv", "test.slang"].map(|it| std::fs::read_to_string(folder.path().join(it)).unwrap()),
            ["earlier", &source]
        );
    }

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_slangish"));
    let output = command
        .args(["test.slang", "-o", "-"])
        .current_dir(&folder)
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
