//! Reads the heads of the library's public functions, subscripts, properties and variables.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Function,
    Property,
    Subscript,
}

pub struct Parameter {
    pub ty: String,
    pub is_written: bool,
    pub is_optional: bool,
}

pub struct Declaration {
    pub head: String,
    pub is_glsl: bool,
    /// The type that it is a member of.
    pub owner: Option<String>,
    /// The owner's and then its own, each as a name and a bound.
    pub generics: Vec<(String, String)>,
    pub own_generics: usize,
    pub form: Form,
    pub name: String,
    pub params: Vec<Parameter>,
}

/// Splits at the commas that no bracket encloses.
fn items(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let splits = |c: char| {
        depth += i32::from("<(".contains(c)) - i32::from(">)".contains(c));
        c == ',' && depth == 0
    };
    list.split(splits).map(str::trim).filter(|it| !it.is_empty()).collect()
}

fn generics(list: &str) -> Vec<(String, String)> {
    let parts = |item: &str| {
        let item = item.split('=').next().unwrap().trim_start_matches("let ");
        let (name, bound) = item.split_once(':').unwrap_or((item, ""));
        (name.trim().into(), bound.trim().into())
    };
    items(list).into_iter().map(parts).collect()
}

fn parameter(item: &str) -> Option<Parameter> {
    let (declared, is_optional) = item.split_once(" = ").map_or((item, false), |it| (it.0, true));
    let (ty, name) = declared.rsplit_once(' ')?;
    let written = ["out ", "inout ", "__ref "].into_iter().find_map(|word| ty.strip_prefix(word));
    let lengths = &name[name.find('[').unwrap_or(name.len())..];
    let ty = written.unwrap_or(ty).trim_start_matches("__constref ").to_owned() + lengths;
    Some(Parameter { ty, is_written: written.is_some(), is_optional })
}

/// The generics and the type of a `struct` or an `extension`.
fn owner(head: &str) -> Option<(Vec<(String, String)>, String)> {
    static HEAD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:extension(?:<(.*?)>)? (\w+(?:<[^:]*>)?)|struct (\w+)(?:<(.*)>)?)(?: : .*| where .*)?$")
            .unwrap()
    });
    let found = HEAD.captures(head)?;
    let generics = generics(found.get(1).or(found.get(4)).map_or("", |it| it.as_str()));
    let names: Vec<_> = generics.iter().map(|it| it.0.as_str()).collect();
    let ty = match found.get(3) {
        Some(name) if !names.is_empty() => format!("{}<{}>", name.as_str(), names.join(", ")),
        name => name.or(found.get(2))?.as_str().into(),
    };
    Some((generics, ty))
}

fn declaration(head: &str, outer: Option<&str>, is_glsl: bool) -> Option<Declaration> {
    static HEAD: LazyLock<Regex> = LazyLock::new(|| {
        let called = r"(?:.*? ([A-Za-z]\w*)|(__subscript))(?:<([^()]*)>)?\((.*?)\)(?: -> .*| where .*)?";
        Regex::new(&format!(r"^(?:{called}|(?:property|in|out|inout) [^:]* ([A-Za-z]\w*)(?:\[.*)?(?: : .*)?)$"))
            .unwrap()
    });
    let found = HEAD.captures(head)?;
    let text = |group| found.get(group).map_or("", |it| it.as_str());
    let forms = [(1, Form::Function), (2, Form::Subscript), (5, Form::Property)];
    let (name, form) = forms.into_iter().find(|it| found.get(it.0).is_some())?;
    let (outer_generics, owner) = if let Some(outer) = outer { Some(owner(outer)?) } else { None }.unzip();
    let own = generics(text(3));
    Some(Declaration {
        head: head.into(),
        is_glsl,
        owner,
        own_generics: own.len(),
        generics: [outer_generics.unwrap_or_default(), own].concat(),
        form,
        name: text(name).into(),
        params: items(text(4)).into_iter().map(parameter).collect::<Option<_>>()?,
    })
}

/// Each file's text, and whether it is for GLSL.
fn files() -> impl Iterator<Item = (String, bool)> {
    let walk = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib")).sort_by_file_name();
    let read = |path: &Path| Some((std::fs::read_to_string(path).ok()?, path.parent()?.ends_with("glsl")));
    walk.into_iter().flatten().filter_map(move |file| read(file.path()))
}

/// The names of the aliases inside types.
pub fn member_types() -> Vec<String> {
    let (alias, text) = (Regex::new(r"\n    typealias (\w+)").unwrap(), files().map(|it| it.0).collect::<String>());
    alias.captures_iter(&text).map(|found| found[1].to_owned()).collect()
}

pub fn all() -> Vec<Declaration> {
    let comments_and_attributes = Regex::new(r#"//.*|\[[A-Za-z_]+(\(("[^"]*"|[^")])*\))?\]\s|"[^"]*""#).unwrap();
    let mut found = Vec::new();
    for (text, is_glsl) in files() {
        // The shaders use this namespace, whose closing brace then closes nothing.
        let text = text.replace("namespace linalg\n{", "").replace("const __ref ", "__ref ");
        let text = comments_and_attributes.replace_all(&text, "").split_whitespace().collect::<Vec<_>>().join(" ");
        let mut open = Vec::new();
        for piece in text.split_inclusive(['{', '}', ';']) {
            let (head, end) = (piece[..piece.len() - 1].trim(), &piece[piece.len() - 1..]);
            if open.len() < 2 && !head.starts_with("static const") && !head.contains(" operator") {
                found.extend(declaration(head, open.first().copied(), is_glsl));
            }
            match end {
                "{" => open.push(head),
                "}" => drop(open.pop()),
                _ => {}
            }
        }
    }
    found
}
