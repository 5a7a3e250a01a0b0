//! Which files a compile writes, and what is in them.

mod support;

use std::fs;

use tempfile::TempDir;

const SHADER: &str = r#"// Not for customers.
#include "take:2/$5 #1.h"
[shader("fragment")] float4 paint() : SV_Target { return TINT; }"#;

fn project() -> TempDir {
    support::folder(&[("paint.slang", SHADER), ("take:2/$5 #1.h", "#define TINT 1")])
}

/// The exit status.
fn compile(folder: &TempDir, flags: &str) -> i32 {
    let arguments: Vec<_> = ["paint.slang"].into_iter().chain(flags.split_whitespace()).collect();
    support::slangish(folder.path(), &arguments).status.code().unwrap()
}

fn text(folder: &TempDir, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).into()
}

/// Each new file's name, and what it holds.
fn written(folder: &TempDir) -> String {
    let names = folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let kind = |name: &str| match text(folder, name) {
        text if text.starts_with("\x03\x02\x23\x07") => "binary",
        text if text.starts_with("; SPIR-V") => "assembly",
        text if text.starts_with("const ") => "C",
        _ => "other",
    };
    let new = names.filter(|name| !["paint.slang", "take:2"].contains(&name.as_str()));
    let mut described: Vec<_> = new.map(|name| format!("{name} {}", kind(&name))).collect();
    described.sort();
    described.join(", ")
}

#[test]
fn each_output_is_written_in_its_form_or_the_call_is_refused() {
    for (flags, wanted) in [
        ("-o a.bin", "a.bin binary"),
        ("-o a.spv-asm", "a.spv-asm assembly"),
        ("-o a.wgsl -target spirv", "a.wgsl binary"),
        ("-o a.spv -target spirv -target spirv", "a.spv binary"),
        ("-o a.spv -o a.spvasm", "a.spv binary, a.spvasm assembly"),
        ("-target spirv-asm -o a -target spirv -o b", "a assembly, b binary"),
        ("-source-embed-style u32", "paint.h C"),
        ("-source-embed-style u32 -o a.spv", "a.spv.h C"),
        ("-source-embed-style u32 -o a.hpp", "a.hpp C"),
        ("-source-embed-style none -o a.spv", "a.spv binary"),
        ("-no-codegen -o a.spv -reflection-json a.json", "a.json other"),
        ("-E -o a.hlsl -depfile a.d", "a.d other, a.hlsl other"),
        ("-o a.WGSL -o a.metal -o a.spv", "a.WGSL other, a.metal other, a.spv binary"),
        ("-target spirv -o a.spv -target spirv-wgpu -o b.spv", "a.spv binary, b.spv binary"),
        ("-o a.dxil", ""),
        ("-o a.h", ""),
        ("-o a.spv -o b.spv", ""),
        ("-target spirv -o a.spv -o b.spv-asm", ""),
        ("-target spirv -target spirv-asm -o a.spv", ""),
        ("-o a.spv -depfile paint.slang", ""),
    ] {
        let folder = project();
        let status = compile(&folder, flags);
        assert_eq!((status, written(&folder).as_str()), (if wanted.is_empty() { 2 } else { 0 }, wanted), "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn a_depfile_names_the_file_that_was_written_and_absolute_sources() {
    let folder = project();
    compile(&folder, "-source-embed-style u32 -o a.spv -depfile a.d");
    let root = folder.path().canonicalize().unwrap().to_str().unwrap().replace(' ', "\\ ");
    assert_eq!(text(&folder, "a.d"), format!("a.spv.h: {root}/paint.slang {root}/take\\:2/$$5\\ \\#1.h\n"));
}

#[test]
fn a_c_compiler_reads_back_each_embed_style() {
    let Some(mut compiler) = support::program("embed styles", "cc") else { return };
    let folder = project();
    compile(&folder, "-g -o plain.spv -o plain.spv-asm");
    let (mut includes, mut body, mut wanted) = (String::new(), String::new(), Vec::new());
    for (target, plain) in [("spirv", "plain.spv"), ("spirv-asm", "plain.spv-asm")] {
        for style in ["default", "text", "binary-text", "u8", "u16", "u32", "u64"] {
            let name = format!("2{target}-{style}");
            compile(
                &folder,
                &format!("-g -target {target} -source-embed-style {style} -source-embed-name {name} -o {name}"),
            );
            let array = format!("_{}", name.replace('-', "_"));
            includes += &format!("#include \"{name}.h\"\n");
            body += &format!("fwrite({array}, 1, {array}_sizeInBytes, stdout);\n");
            wanted.extend(fs::read(folder.path().join(plain)).unwrap());
        }
    }
    let sizes = "_Static_assert(sizeof *_2spirv_default == 4 && sizeof *_2spirv_text == 4, \"words\");";
    let program = format!("#include <stdint.h>\n#include <stdio.h>\n{includes}{sizes}\nint main(void) {{\n{body}}}\n");
    fs::write(folder.path().join("print.c"), program).unwrap();
    assert!(compiler.args(["-std=c11", "print.c", "-o", "print"]).current_dir(&folder).status().unwrap().success());
    assert!(std::process::Command::new(folder.path().join("print")).output().unwrap().stdout == wanted);
}

#[test]
fn only_the_higher_debug_levels_carry_the_source() {
    let folder = project();
    for (flags, has_lines, has_source) in [
        ("-gdwarf", false, false),
        ("-g -gnone", false, false),
        ("-g -g1", true, false),
        ("-debug-info-include-source -gminimal", true, true),
        ("-g1 -g3", true, true),
    ] {
        compile(&folder, &format!("{flags} -o a.spv-asm"));
        let assembly = text(&folder, "a.spv-asm");
        assert_eq!((assembly.contains("OpLine"), assembly.contains("customers")), (has_lines, has_source), "{flags}");
    }
}

#[test]
fn preprocessed_glsl_has_that_language_s_macros() {
    let folder = support::folder(&[("paint.frag", "VULKAN")]);
    assert_eq!(support::slangish(folder.path(), &["paint.frag", "-E"]).stdout, b"100\n");
}
