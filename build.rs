//! Generates the parser, and indexes `stdlib/` by name so that a compile parses only what it uses.

use std::error::Error;
use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    lalrpop::Configuration::new().emit_rerun_directives(true).set_in_dir("grammar").set_out_dir(&out).process()?;
    println!("cargo::rerun-if-changed=stdlib");
    // Relocating a position-independent executable at start-up takes a tenth of a small compile.
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let mut files = Vec::new();
    collect(Path::new("stdlib"), &mut files)?;
    files.sort();

    let (mut code, mut entries) = (String::from("static FILES: &[(&str, &str)] = &[\n"), Vec::new());
    for (file, path) in files.iter().enumerate() {
        writeln!(code, "({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),")?;
        let text = fs::read_to_string(path)?;
        let prefix = if path.starts_with("stdlib/glsl/") { "~" } else { "" };
        for mut entry in declarations(&tokens(&text)).flat_map(index) {
            if !entry.key.starts_with(['.', ':']) {
                entry.key.insert_str(0, prefix);
            }
            entries.push((entry, file));
        }
    }
    entries.sort_by(|a, b| a.0.key.cmp(&b.0.key));

    code += "];\nstatic ENTRIES: &[Entry] = &[\n";
    let mut keys = String::new();
    for (Entry { key, header, text, is_type, is_generic }, file) in entries {
        if !keys.ends_with(&key) {
            keys += &key;
        }
        let key = keys.len() - key.len()..keys.len();
        writeln!(
            code,
            "Entry {{ key: {key:?}, file: {file}, header: {header:?}, text: {text:?}, is_type: {is_type}, is_generic: {is_generic} }},"
        )?;
    }
    writeln!(code, "];\nstatic KEYS: &str = {keys:?};")?;
    Ok(fs::write(out.join("library.rs"), code)?)
}

fn collect(folder: &Path, files: &mut Vec<String>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "slang") {
            files.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(())
}

struct Entry {
    key: String,
    header: Range<usize>,
    text: Range<usize>,
    is_type: bool,
    is_generic: bool,
}

/// A word, a string or one other character, with how many `(`, `[` and `{` are open around it.
#[derive(Clone, Copy)]
struct Token<'t> {
    text: &'t str,
    start: usize,
    depth: usize,
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut start, mut depth) = (Vec::new(), 0, 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let until = |end: Option<usize>| end.unwrap_or(rest.len());
        let length = match first {
            '/' if rest.starts_with("//") => until(rest.find('\n')),
            '"' => until(rest[1..].find('"').map(|end| end + 2)),
            _ if rest.starts_with("operator()") => "operator()".len(),
            _ if rest.starts_with("operator") => until(rest.find([' ', '('])),
            _ if is_word(first) => until(rest.find(|c| !is_word(c))),
            _ => first.len_utf8(),
        };
        depth -= usize::from(")]}".contains(first));
        if !first.is_whitespace() && !rest.starts_with("//") {
            tokens.push(Token { text: &rest[..length], start, depth });
        }
        depth += usize::from("([{".contains(first));
        start += length;
    }
    tokens
}

fn declarations<'l, 't>(tokens: &'l [Token<'t>]) -> impl Iterator<Item = &'l [Token<'t>]> {
    let depth = tokens.first().map_or(0, |first| first.depth);
    let continues = move |a: &Token, b: &Token| a.depth > depth || !(a.text == ";" || a.text == "}" && b.text != ";");
    tokens.chunk_by(continues)
}

fn extent(tokens: &[Token]) -> Range<usize> {
    let last = tokens[tokens.len() - 1];
    tokens[0].start..last.start + last.text.len()
}

/// The words of a declaration outside all brackets, up to its parameters, bases, value or body.
fn leading_words<'t>(tokens: &[Token<'t>]) -> (Vec<&'t str>, Option<&'t str>, bool) {
    let (mut words, mut angles, mut generic) = (Vec::new(), 0, false);
    for token in tokens.iter().filter(|token| token.depth == tokens[0].depth) {
        match token.text {
            "<" => (angles, generic) = (angles + 1, true),
            ">" => angles -= 1,
            "[" | "]" | "*" => {}
            _ if angles > 0 => {}
            "(" | "{" | ";" | "=" | ":" | "where" => return (words, Some(token.text), generic),
            word => (words, generic) = ([words, vec![word]].concat(), false),
        }
    }
    (words, None, generic)
}

fn index(declaration: &[Token]) -> Vec<Entry> {
    let (words, stop, is_generic) = leading_words(declaration);
    let name = *words.last().expect("a declaration has a name");
    let entry = |key, header, tokens| Entry { key, header, text: extent(tokens), is_type: false, is_generic: false };
    if words[0] != "extension" {
        let is_type = ["struct", "interface", "enum", "typealias", "typedef", "namespace"]
            .iter()
            .any(|word| words.contains(word));
        return vec![Entry { is_type, is_generic, ..entry(name.to_owned(), 0..0, declaration) }];
    }
    let body = declaration.iter().position(|token| token.text == "{").expect("an extension has a body");
    let head = &declaration[..=body];
    let is_parameter = head[1].text == "<"
        && head.windows(3).any(|w| matches!(w[0].text, "<" | ",") && w[1].text == name && w[2].text != "<");
    let target = if is_parameter { "*" } else { name };
    let members = declarations(&declaration[body + 1..declaration.len() - 1]);
    let key = |member| format!(".{} {target}", leading_words(member).0.last().expect("a member has a name"));
    let mut entries: Vec<_> = members.map(|member| entry(key(member), extent(head), member)).collect();
    if stop == Some(":") {
        entries.push(Entry { text: 0..0, ..entry(format!(": {target}"), extent(head), head) });
    }
    entries
}
