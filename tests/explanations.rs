//! Every code has an explanation, whose wrong example gives that code and whose right one gives nothing.

mod support;

use regex::Regex;

fn codes(source: &str) -> Vec<String> {
    let is_manifest = source.starts_with("[[shader]]");
    let shader = if is_manifest { "[numthreads(1, 1, 1)] void main() {}" } else { source };
    let folder = support::folder(&[("example.slang", shader), ("shaders.toml", source)]);
    let flags = source.lines().filter_map(|line| line.strip_prefix("// flags: ")).flat_map(str::split_whitespace);
    let (command, file) = match () {
        _ if is_manifest => ("build", "shaders.toml"),
        _ if source.contains("--validate") => ("compile", "example.slang"),
        _ => ("check", "example.slang"),
    };
    let arguments: Vec<_> = [command, file, "--diagnostic-format", "json"].into_iter().chain(flags).collect();
    let stderr = String::from_utf8(support::slangish(folder.path(), &arguments).stderr).unwrap();
    let code = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["code"].as_str().unwrap().to_owned();
    let mut codes: Vec<_> = stderr.lines().map(code).collect();
    codes.dedup();
    codes
}

#[test]
fn each_example_gives_what_it_says() {
    let declared = Regex::new(r#""([EW]\d{4})" "([a-z-]+)""#).unwrap();
    let example = Regex::new(r"(?s)```\w+\n(.*?)```").unwrap();
    let (mut faults, mut count) = (Vec::new(), 0);
    for (_, [code, name]) in declared.captures_iter(include_str!("../src/diagnostics/codes.rs")).map(|it| it.extract())
    {
        let text = String::from_utf8(support::slangish(".".as_ref(), &["explain", code]).stdout).unwrap();
        assert!(text.starts_with(&format!("{code} {name}\n")), "{code} has no explanation");
        assert_eq!(support::slangish(".".as_ref(), &["explain", name]).stdout, text.as_bytes());
        if name == "internal" || name == "vulkan" && support::device("explanations").is_none() {
            continue;
        }
        let found: Vec<_> = example.captures_iter(&text).map(|it| codes(&it[1])).collect();
        if found != [vec![code], vec![]] {
            faults.push(format!("{code}: {found:?}"));
        }
        count += 1;
    }
    assert!(faults.is_empty() && count > 50, "{faults:#?}");
}

#[test]
fn an_unknown_code_gets_the_nearest() {
    let output = support::slangish(".".as_ref(), &["explain", "unknown-nmae"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("did you mean `unknown-name`"));
}

#[test]
fn the_readme_shows_the_lights_warning_as_it_is_printed() {
    let printed =
        support::slangish(env!("CARGO_MANIFEST_DIR").as_ref(), &["check", "samples/lights/lights.slang"]).stderr;
    let printed = String::from_utf8(printed).unwrap();
    assert!(printed.starts_with("warning") && include_str!("../README.md").contains(printed.trim_end()), "{printed}");
}
