//! Enums and constants.

use std::collections::HashMap;

use heck::ToShoutySnakeCase;

use super::names::{Names, type_name};
use super::sharing::Scope;
use super::{indented, structs};
use crate::ir::{Enum, Literal, Named};
use crate::lang::{Constant, Scalar};
use crate::reflect;
use crate::source::Span;

fn stored_type(scalar: Scalar) -> String {
    structs::scalar(reflect::scalar(scalar)).name
}

/// As it is stored, so a half is its bits.
fn stored(value: Constant) -> String {
    match value.scalar {
        Scalar::F32 if value.float().is_finite() => format!("{:?}", value.float() as f32),
        Scalar::F64 if value.float().is_finite() => format!("{:?}", value.float()),
        Scalar::F32 | Scalar::F64 => format!("{}::from_bits({:#x})", stored_type(value.scalar), value.bits()),
        scalar if scalar.is_integer() && scalar.is_signed() => value.integer().to_string(),
        _ => value.bits().to_string(),
    }
}

/// Its type and its text.
fn literal(value: &Literal) -> (String, String) {
    match value {
        Literal::Number(truth) if truth.scalar == Scalar::Bool => ("bool".into(), truth.is_true().to_string()),
        Literal::Number(number) => (stored_type(number.scalar), stored(*number)),
        Literal::List(parts) => {
            let (types, texts): (Vec<_>, Vec<_>) = parts.iter().map(literal).unzip();
            (format!("[{}; {}]", types[0], parts.len()), format!("[{}]", texts.join(", ")))
        }
    }
}

pub fn constant(declared: &Named<Literal>, names: &mut Names, scope: &Scope<'_>) -> String {
    let (name, (ty, value)) = (names.unique(declared.name.to_shouty_snake_case()), literal(&declared.value));
    format!("\n{}pub const {name}: {ty} = {value};\n", scope.comment(declared.span, Span::default(), ""))
}

/// A case with an earlier one's value is a constant, since Rust's variants must differ.
pub fn enumeration(declared: &Enum, name: &str, scope: &mut Scope<'_>) -> String {
    let (mut names, mut taken) = (Names::default(), HashMap::new());
    let (mut variants, mut aliases) = (String::new(), String::new());
    for case in &declared.cases {
        let (own, value) = (names.unique(type_name(&case.name)), stored(case.value));
        let comment = scope.comment(case.span, declared.span, "");
        match taken.entry(value.clone()).or_insert(own.clone()) {
            first if *first == own => variants += &format!("{comment}{own} = {value},\n"),
            first => aliases += &format!("{comment}pub const {own}: Self = Self::{first};\n"),
        }
    }
    let integer = stored_type(declared.scalar);
    if let Some(import) =
        scope.settle(name, declared.span, &format!("{} {integer} {variants}{aliases}", declared.name)).import
    {
        return import;
    }
    let aliases = if aliases.is_empty() { aliases } else { format!("impl {name} {{\n{}}}\n", indented(&aliases)) };
    format!(
        "
{}#[repr({integer})]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum {name} {{
{}}}
{aliases}impl ::core::convert::From<{name}> for {integer} {{
    fn from(case: {name}) -> Self {{
        case as {integer}
    }}
}}
",
        scope.comment(declared.span, Span::default(), &format!("The shader's `{}`.", declared.name)),
        indented(&variants)
    )
}
