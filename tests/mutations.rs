//! Changes the test shaders token by token. Whatever results must give diagnostics or a valid module.
//!
//! `SLANGISH_SEEDS=0..500000` picks the changes.

mod support;

use std::collections::HashSet;

use std::path::Path;

use slangish::{MemoryFiles, Options};

fn mutate(random: &mut fastrand::Rng, source: &str, other: &str) -> String {
    static TOKEN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(support::token_pattern);
    let tokens = |text| TOKEN.find_iter(text).filter(|it| !it.as_str().starts_with("//")).collect::<Vec<_>>();
    let (own, foreign) = (tokens(source), tokens(other));
    let kind = |token: &regex::Match<'_>| {
        token.as_str().chars().next().map(|c| (c.is_alphabetic(), c.is_numeric(), "(){}[];,".contains(c)))
    };
    let (at, donors) = (own[random.usize(..own.len())], if random.bool() { &own } else { &foreign });
    // A token of the same kind most often leaves a program that gets past the parser.
    let similar: Vec<_> = donors.iter().filter(|it| kind(it) == kind(&at)).collect();
    let line = |text: &'_ str, at: usize| {
        text[..at].rfind('\n').unwrap_or(0)..text[at..].find('\n').map_or(text.len(), |end| at + end)
    };
    let (range, replacement) = match random.u32(..10) {
        0 => (at.range(), String::new()),
        1 => (line(source, at.start()), String::new()),
        2 => (at.start()..at.start(), format!("{} ", donors[random.usize(..donors.len())].as_str())),
        3 => (line(source, at.start()), source[line(source, own[random.usize(..own.len())].start())].into()),
        4 if kind(&at).is_some_and(|it| it.1) => {
            (at.range(), ["0", "-1", "5", "65536", "0x7fffffff", "1e38"][random.usize(..6)].into())
        }
        _ => (at.range(), random.choice(similar).map_or("", |it| it.as_str()).into()),
    };
    format!("{}{replacement}{}", &source[..range.start], &source[range.end..])
}

#[test]
fn changed_shaders_give_diagnostics_or_valid_modules() {
    let walk = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shaders")).sort_by_file_name();
    let read = |entry: walkdir::DirEntry| {
        Some((format!("test.{}", entry.path().extension()?.to_str()?), std::fs::read_to_string(entry.path()).ok()?))
    };
    // What `spirv_asm` spells out is the author's to get right.
    let shaders: Vec<_> = walk.into_iter().flatten().filter_map(read).filter(|it| !it.1.contains("spirv_")).collect();
    let (mut seen, mut faults) = (HashSet::new(), 0);
    for seed in support::seeds(0..2000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (name, original) = &shaders[random.usize(..shaders.len())];
        let other = &shaders[random.usize(..shaders.len())].1;
        let source = (0..random.u32(1..=2))
            .fold(original.clone(), |source, _| mutate(&mut random, &format!("{source};"), other));
        let mut options = Options::default();
        options.optimize = seed % 4 > 0;
        let output = slangish::compile_with(&MemoryFiles::default().with(name, &*source), &[name], &options);
        output.diagnostics.iter().for_each(|it| assert!(!it.to_string().is_empty()));
        let internal = output.diagnostics.iter().find(|it| it.name == "internal").map(|it| it.message.clone());
        if let Some(fault) = internal.or_else(|| {
            support::complaint("mutations", &output.spirv.filter(|words| seen.insert(words.clone()))?, true)
        }) {
            let changed: Vec<_> =
                source.lines().filter(|line| !original.contains(line.trim_end_matches(';'))).collect();
            println!("seed {seed}: {}\n    {changed:?}", fault.lines().next().unwrap_or_default());
            std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{seed}-{name}")), source).unwrap();
            faults += 1;
        }
    }
    assert!(faults == 0 && !seen.is_empty(), "{faults} faults, saved in {}", env!("CARGO_TARGET_TMPDIR"));
}
