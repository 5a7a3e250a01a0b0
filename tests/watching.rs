//! `--watch`.

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use support::process::Running;

fn watch(folder: &Path, arguments: &[&str]) -> Running {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slangish"));
    command.args(arguments).arg("--watch").current_dir(folder);
    Running::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
}

#[test]
fn it_follows_imports_and_survives_errors() {
    let shader = r#"import common; [shader("fragment")] float4 paint(float4 x : X) : SV_Target { return graded(x); }"#;
    let common = |function| format!("float4 graded(float4 x) {{ return {function}(x); }}");
    let folder = support::folder(&[("lit.slang", shader), ("include/common.slang", &common("sqrt"))]);
    let at = |name| folder.path().join(name);
    let mut running = watch(folder.path(), &["lit.slang", "-Iinclude"]);
    let messages = running.messages();
    let module_after = |wanted| {
        messages.wait_for(wanted);
        fs::read(at("lit.spv")).unwrap()
    };
    let save = |text: &str| {
        fs::write(at("saved"), text).unwrap();
        fs::rename(at("saved"), at("include/common.slang")).unwrap();
    };

    let first = module_after("wrote");
    save("oops");
    assert_eq!(module_after("not written"), first);
    save(&common("sin"));
    assert_ne!(module_after("wrote"), first);
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    const SOURCE: (&str, &str) = ("test.slang", "#include \"current/deep/value.h\"");

    #[test]
    fn it_follows_folders_and_links_that_are_replaced() {
        let folder = support::folder(&[
            SOURCE,
            ("first/deep/value.h", "one"),
            ("second/deep/value.h", "two"),
            ("third/deep/value.h", "three"),
        ]);
        let at = |name| folder.path().join(name);
        symlink("first", at("current")).unwrap();
        let mut running = watch(folder.path(), &["test.slang", "-E"]);
        let output = running.output();

        output.wait_for("one");
        fs::rename(at("first"), at("stale")).unwrap();
        fs::rename(at("second"), at("first")).unwrap();
        output.wait_for("two");
        symlink("third", at("next")).unwrap();
        fs::rename(at("next"), at("current")).unwrap();
        output.wait_for("three");
        fs::remove_dir_all(at("third")).unwrap();
        fs::create_dir_all(at("third/deep")).unwrap();
        fs::write(at("third/deep/value.h"), "four").unwrap();
        output.wait_for("four");
    }

    #[test]
    fn it_waits_for_what_a_chain_of_links_leads_to() {
        let folder = support::folder(&[SOURCE, ("ready/value.h", "found")]);
        let at = |name| folder.path().join(name);
        symlink("middle", at("current")).unwrap();
        symlink("current", at("middle")).unwrap();
        let mut running = watch(folder.path(), &["test.slang", "-E"]);
        let (output, messages) = (running.output(), running.messages());

        // Each step waits for a round, so each must be seen on its own.
        messages.wait_for("not written");
        symlink("built", at("next")).unwrap();
        fs::rename(at("next"), at("middle")).unwrap();
        messages.wait_for("not written");
        fs::create_dir(at("built")).unwrap();
        messages.wait_for("not written");
        fs::rename(at("ready"), at("built/deep")).unwrap();
        output.wait_for("found");
    }
}
