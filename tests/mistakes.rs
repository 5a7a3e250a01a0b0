//! Plants one mistake at a time in valid shaders. Each should give one error, on its own line.

mod support;

use std::ops::Range;
use std::path::Path;

use slangish::{MemoryFiles, Options, Severity};

const KINDS: [&str; 5] = ["dropped `;`", "dropped `)`", "misspelt name", "misspelt member", "wrong argument count"];
const PER_KIND: usize = 150;

fn error_lines(source: &str) -> Vec<(usize, String)> {
    let files = MemoryFiles::default().with("test.slang", source);
    let diagnostics = slangish::compile_with(&files, &["test.slang"], &Options::default()).diagnostics;
    let errors = diagnostics.into_iter().filter(|it| it.severity == Severity::Error);
    errors.map(|it| (it.labels.first().map_or(0, |label| label.location.start().0), it.message)).collect()
}

/// The edit that makes this kind of mistake at a token, if it can be made there.
fn mistake(kind: usize, source: &str, tokens: &[Range<usize>], at: usize) -> Option<(Range<usize>, String)> {
    let text = |index: usize| tokens.get(index).map_or("", |range| &source[range.clone()]);
    let is_word = |word: &str| word.starts_with(char::is_alphabetic);
    let (before, word, after) = (text(at.wrapping_sub(1)), text(at), text(at + 1));
    // After these, a word is a use and not a declaration, unless another word follows.
    let is_use = is_word(word)
        && ["=", "(", "+", "-", "/", "[", "?", "return"].contains(&before)
        && !is_word(after)
        && after != ":";
    let replacement = match kind {
        0 if word == ";" => String::new(),
        1 if word == ")" => String::new(),
        2 if is_use => format!("{word}q"),
        3 if is_word(word) && before == "." => format!("{word}q"),
        4 if word == "("
            && is_word(before)
            && after != ")"
            && ["=", ".", "+", "return"].contains(&text(at.wrapping_sub(2))) =>
        {
            format!("({}", "1, ".repeat(17))
        }
        _ => return None,
    };
    Some((tokens[at].clone(), replacement))
}

#[test]
fn one_mistake_gives_one_error_on_its_line() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = ["tests/shaders", "samples"]
        .into_iter()
        .flat_map(|it| walkdir::WalkDir::new(root.join(it)).sort_by_file_name());
    let paths =
        paths.map(|entry| entry.unwrap().into_path()).filter(|path| path.extension().is_some_and(|it| it == "slang"));
    let sources: Vec<_> =
        paths.map(|path| std::fs::read_to_string(path).unwrap()).filter(|it| error_lines(it).is_empty()).collect();
    let token = &support::mutator::TOKEN;
    let is_code = |it: &regex::Match<'_>| !it.as_str().starts_with("//") && !it.as_str().starts_with('#');
    let tokens: Vec<Vec<_>> =
        sources.iter().map(|it| token.find_iter(it).filter(is_code).map(|it| it.range()).collect()).collect();

    let (mut random, mut misses) = (fastrand::Rng::with_seed(6), Vec::new());
    for (kind, name) in KINDS.iter().enumerate() {
        let mut planted = 0;
        while planted < PER_KIND {
            let file = random.usize(..sources.len());
            let (source, at) = (&sources[file], random.usize(..tokens[file].len()));
            let Some((range, replacement)) = mistake(kind, source, &tokens[file], at) else { continue };
            let line = source[..range.start].matches('\n').count() + 1;
            let broken = format!("{}{replacement}{}", &source[..range.start], &source[range.end..]);
            // Some edits leave a valid program, such as dropping the `;` after a struct.
            let errors = error_lines(&broken);
            planted += usize::from(!errors.is_empty());
            if errors.len() > 1 || errors.first().is_some_and(|error| error.0 != line) {
                misses.push(format!(
                    "{name} in line {line}, `{}`: {errors:?}",
                    broken.lines().nth(line - 1).unwrap().trim()
                ));
            }
        }
    }
    let total = KINDS.len() * PER_KIND;
    println!("{}\n{} of {total} gave one error on the right line", misses.join("\n"), total - misses.len());
    assert!(misses.len() * 20 <= total);
}
