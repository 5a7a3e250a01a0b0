//! The types and values that the options name. They become one more module, which imports all the others.

use std::fmt::Write;

use crate::diagnostics::Code;
use crate::hir::{DeclId, DeclKind, ModuleId, Program, TypeId};
use crate::lang::Flags;
use crate::link::{AskedConformance, AskedEntryPoint, Request};
use crate::options::Options;
use crate::session::Loader;
use crate::source::Span;

/// The module's text, in which each alias stands for one list of terms.
#[derive(Default)]
struct Wishes {
    text: String,
    aliases: usize,
    faults: Vec<String>,
}

/// Which of the aliases.
#[derive(Clone, Copy)]
struct Wish(usize);

impl Wishes {
    /// On a line of its own, so that a message shows nothing else.
    fn line(&mut self, given: &str) -> String {
        if given.contains([';', '{', '}', '#', '\n', '\r']) || given.contains("//") || given.contains("/*") {
            self.faults.push(format!("`{}` is not a type or a value", given.escape_debug()));
        }
        format!("\n{given}\n")
    }

    fn terms(&mut self, given: &[&str]) -> Option<Wish> {
        let lines: Vec<_> = given.iter().map(|term| self.line(term)).collect();
        lines.first()?;
        _ = writeln!(self.text, "typealias __given{} = __Given<{}>;", self.aliases, lines.join(","));
        self.aliases += 1;
        Some(Wish(self.aliases - 1))
    }

    fn export(&mut self, program: &Program<'_>, decl: DeclId, given: &str) {
        let kind = match program.details(decl).ty.filter(|_| matches!(program[decl].kind, DeclKind::Variable(_))) {
            Some(ty) => format!("static const {}", program.show(ty)),
            None => "typealias".into(),
        };
        let namespaces: Vec<_> = program.ancestors(decl).skip(1).filter(|it| !it.is_root()).collect();
        let mut declaration = format!("export {kind} {} = {};", program.name_of(decl), self.line(given));
        for namespace in namespaces {
            declaration = format!("namespace {} {{ {declaration} }}", program.name_of(namespace));
        }
        _ = writeln!(self.text, "{declaration}");
    }

    /// `None` after any error so far.
    fn check(self, loader: &mut Loader<'_, '_>) -> Option<ModuleId> {
        for fault in self.faults {
            loader.reports().add(Code::EntryPoint, super::START, fault);
        }
        let module = (!loader.reports().has_errors()).then(|| loader.request(self.text));
        module.filter(|_| !loader.reports().has_errors())
    }
}

/// The declarations of all modules that wait for an `export`.
fn externs<'p>(program: &'p Program<'_>) -> impl Iterator<Item = DeclId> + 'p {
    program.users_modules().flat_map(|module| program[module].summary.externs.iter().copied())
}

/// `reduce<Largest, 4>` as the name and what is between the brackets.
fn split_generic(entry: &str) -> (&str, Option<&str>) {
    match entry.trim_end().strip_suffix('>').and_then(|open| open.split_once('<')) {
        Some((name, arguments)) => (name.trim_end(), Some(arguments)),
        None => (entry, None),
    }
}

pub fn request<'o>(loader: &mut Loader<'_, '_>, inputs: &'o [ModuleId], options: &'o Options) -> Option<Request<'o>> {
    let mut wishes = Wishes::default();
    let program = loader.program();
    let global_generics: Vec<_> =
        externs(program).filter(|&it| program[it].flags.contains(Flags::GLOBAL_GENERIC)).collect();
    let mut entry_wishes = Vec::new();
    for (index, (name, _)) in options.entry_points.iter().enumerate() {
        let mut given: Vec<_> =
            options.specializations.iter().filter(|it| it.0 == index).map(|it| it.1.as_str()).collect();
        let for_globals = if index == 0 { global_generics.len().min(given.len()) } else { 0 };
        for (&parameter, argument) in global_generics.iter().zip(given.drain(..for_globals)) {
            wishes.export(program, parameter, argument);
        }
        given.splice(..0, split_generic(name).1);
        entry_wishes.push(wishes.terms(&given));
    }
    let conformances: Vec<_> = options.conformances.iter().map(|it| wishes.terms(&[&it.ty, &it.interface])).collect();
    for (name, given) in &options.exports {
        match externs(program).find(|&decl| program.answers_to(decl, name)) {
            Some(decl) => wishes.export(program, decl, given),
            None => wishes.faults.push(format!("no module has an `extern` constant or type `{name}`")),
        }
    }
    let mut module = None;
    if !wishes.text.is_empty() || !wishes.faults.is_empty() {
        module = Some(wishes.check(loader)?);
    }

    let program = loader.program();
    let granted = |wish: Option<Wish>| {
        let Some((Wish(index), module)) = wish.zip(module) else { return (Vec::new(), Span::default()) };
        let is_given = |&&decl: &&DeclId| program.name_of(decl).starts_with("__given");
        let alias = *program[DeclId::root(module)].children.iter().filter(is_given).nth(index).expect("it was written");
        let span = program[alias].name.span;
        (program.items_of(program.details(alias).ty.unwrap_or(TypeId::ERROR)).into_vec(), span)
    };
    let entry_point = |(index, ((name, stage), wish)): (usize, (&'o (String, _), _))| AskedEntryPoint {
        name: split_generic(name).0,
        stage: *stage,
        file: options.entry_point_files.get(index).and_then(Option::as_deref),
        arguments: granted(wish).0,
    };
    let conformance = |(asked, wish): (&crate::options::Conformance, _)| {
        let (terms, span) = granted(wish);
        let [ty, interface] = terms[..].try_into().unwrap_or([TypeId::ERROR; 2]);
        AskedConformance { ty, interface, id: asked.id, span }
    };
    Some(Request {
        inputs,
        entry_points: options.entry_points.iter().zip(entry_wishes).enumerate().map(entry_point).collect(),
        default_stage: options.default_stage,
        conformances: options.conformances.iter().zip(conformances).map(conformance).collect(),
    })
}
