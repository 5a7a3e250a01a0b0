//! Generated programs must compile, be valid, and give the same results at `-O0`, optimised, and from slangc.
//!
//! `SLANGISH_SEEDS=0..20000` picks the programs, and `SLANGC` names a slangc to compare with.

mod generators;
mod support;

use std::process::Command;

use generators::programs::{self, runner::Runner};
use slangish::MemoryFiles;

fn ours(source: &str, optimize: bool) -> Result<Vec<u32>, String> {
    let mut options = programs::options_for(source);
    (options.optimize, options.debug_info) = (optimize, !optimize);
    let output = slangish::compile_with(&MemoryFiles::default().with("test.slang", source), &["test.slang"], &options);
    let first = output.diagnostics.iter().find(|it| it.severity == slangish::Severity::Error);
    output.spirv.ok_or_else(|| first.map(|it| format!("refused as {}: {}", it.name, it.message)).unwrap_or_default())
}

fn peers(source: &str) -> Option<Vec<u32>> {
    let (mut slangc, folder) = (Command::new(std::env::var_os("SLANGC")?), support::folder(&[("test.slang", source)]));
    let child =
        slangc.args(["test.slang", "-O0", "-target", "spirv", "-o", "test.spv"]).current_dir(&folder).output().unwrap();
    child.status.success().then(|| support::words(&std::fs::read(folder.path().join("test.spv")).unwrap()))
}

/// Says whether slangc's results were compared too.
fn judge(runner: &mut Runner, source: &str, suits_slangc: bool) -> Result<bool, String> {
    let optimized = runner.run(&ours(source, true)?)?;
    if runner.run(&ours(source, false)?).map_err(|it| format!("at -O0, {it}"))? != optimized {
        return Err("differs from -O0: the results".into());
    }
    match suits_slangc.then(|| peers(source)).flatten().and_then(|words| runner.run(&words).ok()) {
        Some(theirs) if theirs != optimized => Err("differs from slangc: the results".into()),
        theirs => Ok(theirs.is_some()),
    }
}

/// Removes statements, whole blocks first, for as long as the fault stays.
fn reduce(source: &str, mut is_faulty: impl FnMut(&str) -> bool) -> String {
    let mut lines: Vec<_> = source.lines().collect();
    loop {
        let (before, mut at) = (lines.len(), 0);
        while at < lines.len() {
            let mut depth = 0;
            let closes = |line: &&str| {
                depth += i32::from(line.starts_with('{')) - i32::from(line.starts_with('}'));
                depth == 0
            };
            let has_block = lines.get(at + 1).is_some_and(|next| next.starts_with('{'));
            let end = at + 1 + lines[at + 1..].iter().position(closes).filter(|_| has_block).map_or(0, |last| last + 1);
            let shorter = [&lines[..at], &lines[end..]].concat();
            // Without its `return`, a function's result would be undefined.
            if !lines[at].starts_with(['{', '}']) && !lines[at].starts_with("return") && is_faulty(&shorter.join("\n"))
            {
                lines = shorter;
            } else {
                at += 1;
            }
        }
        if lines.len() == before {
            return lines.join("\n");
        }
    }
}

#[test]
fn generated_programs_agree() {
    let Some(_device) = support::device("programs") else { return };
    let (seeds, mut runner) = (support::seeds(0..60), Runner::default());
    let (mut faults, mut compared) = (0, 0);
    for seed in seeds.clone() {
        let (source, suits_slangc) = (programs::shader(seed).source, programs::suits_slangc(seed));
        match judge(&mut runner, &source, suits_slangc) {
            Ok(with_peer) => compared += usize::from(with_peer),
            Err(fault) if std::env::var_os("SLANGISH_UNREDUCED").is_some() => {
                println!("seed {seed}: {fault}");
                faults += 1;
            }
            Err(fault) => {
                let kind = fault.split(':').next().unwrap();
                let reduced = reduce(&source, |shorter| {
                    judge(&mut runner, shorter, suits_slangc && kind.ends_with("slangc"))
                        .is_err_and(|it| it.starts_with(kind) && (it == fault || !kind.starts_with("refused")))
                });
                panic!("seed {seed}: {fault}\n{reduced}");
            }
        }
    }
    println!("{} programs, {compared} also against slangc, {faults} with faults", seeds.count());
    assert_eq!(faults, 0);
    assert!(compared > 0 || std::env::var_os("SLANGC").is_none(), "slangc gave no valid module to compare with");
}

#[test]
#[ignore = "it is the runner's other process"]
fn serve() {
    programs::runner::serve();
}

#[test]
fn the_reducer_keeps_only_what_matters() {
    let source = "int a;\nif (x)\n{\nint b;\n}\nwhile (y)\n{\nint c;\nfault();\n}\nint d;";
    let is_faulty = |text: &str| text.contains("while (y)\n{") && text.contains("fault");
    assert_eq!(reduce(source, is_faulty), "while (y)\n{\nfault();\n}");
}
