//! Layouts and interfaces as JSON, in the schema of slangc's `-reflection-json`.

mod types;
mod uniforms;
mod varyings;

use serde_json::{Map, Value as Json, json};

use crate::interface::{Compiled, Interface};
use crate::ir::{Program, Role, Ty};
use crate::lang::Flags;
use crate::lang::semantics::Direction;
use crate::layout::Layouts;

type Object = Map<String, Json>;

struct Reflector<'r> {
    program: &'r Program,
    layouts: &'r Layouts,
}

fn object<const N: usize>(members: [(&str, Json); N]) -> Object {
    members.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A run of descriptors, sets or locations.
fn range(kind: &str, space: u32, index: u32, count: u32) -> Json {
    let (space, count) = ((space != 0).then_some(space), (count != 1).then_some(count));
    object([("kind", json!(kind)), ("space", json!(space)), ("index", json!(index)), ("count", json!(count))]).into()
}

/// The key is singular for one binding, and absent for none.
fn bound(mut bindings: Vec<Json>) -> Object {
    match bindings.len() {
        0 | 1 => object([("binding", json!(bindings.pop()))]),
        _ => object([("bindings", json!(bindings))]),
    }
}

pub fn json(compiled: &Compiled) -> Json {
    let Compiled { program, layouts, interfaces, .. } = compiled;
    let mut reflector = Reflector { program, layouts };
    let mut parameters = reflector.parameters(compiled.parameters, true);
    for constant in &reflector.program.specializations {
        let mut ty = reflector.plain_type(Ty::scalar(constant.default.scalar));
        ty.insert("sizes".into(), json!([{ "kind": "specializationConstant", "value": 1 }]));
        let binding = range("specializationConstant", 0, constant.id, 1);
        parameters.push(object([("name", json!(constant.name)), ("binding", binding), ("type", ty.into())]));
    }
    let without_type = |it: &Object| it.clone().into_iter().filter(|(key, _)| key != "type").collect::<Object>();
    let bindings: Vec<_> = parameters.iter().map(without_type).collect();
    let entry_points: Vec<_> = interfaces.iter().map(|it| reflector.entry_point(it, &bindings)).collect();
    let describe = |it: super::Uniform| {
        object([
            ("name", json!(it.name)),
            ("space", json!(it.binding.map(|it| it.0))),
            ("index", json!(it.binding.map(|it| it.1))),
            ("element", json!(it.offset.is_none().then_some(it.element))),
            ("offset", json!(it.offset)),
            ("stride", json!((it.stride > 0).then_some(it.stride))),
        ])
    };
    let has_opengl_names = interfaces.iter().any(|it| it.entry.rules.has_opengl_names);
    let opengl =
        has_opengl_names.then(|| super::opengl::uniforms(reflector.program, reflector.layouts, compiled.parameters));
    let stored: Vec<_> = program.stored_interfaces.iter().map(|it| reflector.stored_interface(it)).collect();
    object([
        ("parameters", json!(parameters)),
        ("entryPoints", json!(entry_points)),
        ("hashedStrings", json!((!program.hashed_strings.is_empty()).then_some(&program.hashed_strings))),
        ("bindlessSpaceIndex", json!(compiled.bindless_set)),
        ("interfaces", json!((!stored.is_empty()).then_some(stored))),
        ("openglUniforms", json!(opengl.map(|all| all.into_iter().map(describe).collect::<Vec<_>>()))),
    ])
    .into()
}

impl Reflector<'_> {
    fn entry_point(&mut self, interface: &Interface, bindings: &[Object]) -> Object {
        let (entry, mut parameters) = (&interface.entry, Vec::new());
        let uniforms = entry.uniforms.map(|block| self.parameters(block, false)).unwrap_or_default();
        for parameter in &entry.main.params {
            let is_output = parameter.field.notes.flags.intersects(Flags::OUT | Flags::MESH_OUTPUT);
            let direction = if is_output { Direction::Output } else { Direction::Input };
            parameters.push(match parameter.role {
                Role::Uniform(index) => uniforms[index as usize].clone(),
                Role::Stream(ty) => {
                    self.varying(interface, &crate::ir::Field { ty, ..parameter.field.clone() }, Direction::Output)
                }
                _ => self.varying(interface, &parameter.field, direction),
            });
        }
        let result = (entry.main.result.ty != Ty::VOID).then(|| {
            let mut result = self.varying(interface, &entry.main.result, Direction::Output);
            result.shift_remove("name");
            result
        });
        let size = |value| self.program.constant_of(value).map_or(0, |size| size.integer());
        object([
            ("name", json!(entry.name)),
            ("stage", json!(entry.stage.to_string())),
            ("parameters", json!(parameters)),
            ("result", json!(result)),
            ("threadGroupSize", json!(entry.workgroup.map(|sizes| sizes.map(size)))),
            ("bindings", json!(bindings)),
        ])
    }
}
