//! What a new user does with the packaged crate and the README, outside this checkout.

mod support;

use std::path::Path;
use std::process::Command;

fn run(folder: &Path, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> String {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder);
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"));
    let output = command.env("CARGO_PROFILE_DEV_DEBUG", "false").output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "builds the compiler twice more; .ci/run runs it"]
fn the_package_installs_and_serves_the_readmes_crate() {
    let guide = include_str!("../README.md").split("## From Rust").nth(1).unwrap();
    let blocks: Vec<_> = guide.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap().1).collect();
    let folder = support::folder(&[
        ("lights.slang", include_str!("../samples/lights/lights.slang")),
        ("game/Cargo.toml", "[package]\nname = \"game\"\nedition = \"2024\"\n"),
        ("game/build.rs", blocks[1]),
        ("game/shaders/fade.slang", blocks[2]),
        ("game/src/main.rs", blocks[3]),
        ("slangish/.keep", ""),
    ]);
    let (outside, cargo) = (folder.path(), env!("CARGO"));
    run(env!("CARGO_MANIFEST_DIR").as_ref(), cargo, "package --no-verify --allow-dirty");
    let archive =
        concat!(env!("CARGO_TARGET_TMPDIR"), "/outside/package/slangish-", env!("CARGO_PKG_VERSION"), ".crate");
    std::fs::copy(archive, outside.join("slangish.tar.gz")).unwrap();
    run(outside, "tar", "-xf slangish.tar.gz -C slangish --strip-components 1");

    blocks[0].lines().for_each(|line| drop(run(&outside.join("game"), cargo, line.strip_prefix("cargo ").unwrap())));
    assert!(run(&outside.join("game"), cargo, "run").starts_with("32 bytes for binding 0\n"));

    run(outside, cargo, "install --debug --locked --path slangish --root .");
    std::fs::remove_dir_all(outside.join("slangish")).unwrap();
    run(outside, outside.join("bin/slangish"), "lights.slang");
    support::spirv_val("installed", &support::words(&std::fs::read(outside.join("lights.spv")).unwrap()), true);
}
