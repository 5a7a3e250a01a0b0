//! Layouts and interfaces as JSON, in the schema of slangc's `-reflection-json`.

mod host;
mod types;
mod uniforms;
mod varyings;

use serde_json::{Map, Value as Json, json};

use super::Reflection;
use crate::interface::{Compiled, Interface};
use crate::ir::{Program, ResourceId, Role, Ty};
use crate::lang::semantics::Direction;
use crate::lang::{Flags, Platform, Stage};
use crate::layout::Layouts;

type Object = Map<String, Json>;

struct Reflector<'r> {
    program: &'r Program,
    layouts: &'r Layouts,
    platform: Platform,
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

pub fn json(compiled: &Compiled, reflection: &Reflection) -> Json {
    let Compiled { program, layouts, interfaces, .. } = compiled;
    let mut reflector = Reflector { program, layouts, platform: reflection.platform };
    let mut parameters = reflector.parameters(compiled.parameters, true);
    for constant in &reflector.program.specializations {
        let mut ty = reflector.plain_type(Ty::scalar(constant.default.scalar));
        ty.insert("sizes".into(), json!([{ "kind": "specializationConstant", "value": 1 }]));
        let binding = range("specializationConstant", 0, constant.id, 1);
        let mut described = object([
            ("name", json!(constant.name)),
            ("binding", binding),
            ("type", ty.into()),
            ("defaultValue", host::number(constant.default)),
            ("enumIndex", json!(constant.enumeration.map(|it| it.0))),
        ]);
        described.extend(host::user_attributes(&constant.user_attributes));
        parameters.push(described);
    }
    let uses = super::resources::uses(compiled);
    let mut entry_points = Vec::new();
    for (index, interface) in interfaces.iter().enumerate() {
        let used: Vec<_> = uses.iter().map(|all| all.iter().any(|it| it.entry_point == index)).collect();
        let bindings = reflector.bindings(&parameters, compiled.parameters, &used);
        entry_points.push(reflector.entry_point(interface, &bindings));
    }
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
        (
            "enums",
            json!(
                (!program.enums.is_empty()).then(|| reflection.enums.iter().map(host::enumeration).collect::<Json>())
            ),
        ),
        match reflection.platform {
            Platform::Vulkan => ("vulkan", host::vulkan(reflection).into()),
            _ => ("target", host::target(reflection).into()),
        },
        ("openglUniforms", json!(opengl.map(|all| all.into_iter().map(describe).collect::<Vec<_>>()))),
    ])
    .into()
}

impl Reflector<'_> {
    /// The global parameters without their types, each marked with whether one entry point uses it.
    fn bindings(&self, parameters: &[Object], block: ResourceId, used: &[bool]) -> Vec<Object> {
        let fields =
            self.program.types.buffer(self.program[block].field.ty).map(|it| self.program.types.fields(it.contents));
        let mut bindings = parameters.to_vec();
        bindings.iter_mut().for_each(|it| _ = it.shift_remove("type"));
        for (index, described) in bindings.iter_mut().take(fields.map_or(0, <[_]>::len)).enumerate() {
            let is_used = u8::from(self.is_used(self.program[block].slots.field(index), block, used));
            let ranges = described.iter_mut().filter(|it| it.0.starts_with("binding")).flat_map(|it| match it.1 {
                Json::Array(all) => all.iter_mut(),
                one => std::slice::from_mut(one).iter_mut(),
            });
            ranges.for_each(|range| range["used"] = json!(is_used));
        }
        bindings
    }

    fn entry_point(&mut self, interface: &Interface, bindings: &[Object]) -> Object {
        let (entry, mut parameters) = (&interface.entry, Vec::new());
        let uniforms = entry.uniforms.map(|block| self.parameters(block, false)).unwrap_or_default();
        for parameter in &entry.main.params {
            let is_output = parameter.field.notes.flags.intersects(Flags::OUT | Flags::MESH_OUTPUT);
            let direction = if is_output { Direction::Output } else { Direction::Input };
            parameters.push(match parameter.role {
                Role::Uniform(index) => uniforms[index as usize].clone(),
                Role::Stream(ty) => {
                    let vertex = crate::ir::Field { ty, ..parameter.field.clone() };
                    let mut described = self.varying(interface, &vertex, Direction::Output);
                    // slangc has the vertex inside the stream's type.
                    described["type"]["elementType"] = described["type"].clone();
                    described
                }
                _ if entry.stage.traces_rays() && parameter.field.notes.semantics.iter().all(|it| !it.is_system()) => {
                    let kind = match entry.stage {
                        Stage::Callable => "callablePayload",
                        _ if is_output => "rayPayload",
                        _ => "hitAttributes",
                    };
                    self.carried(&parameter.field, kind, 0)
                }
                _ => self.varying(interface, &parameter.field, direction),
            });
        }
        let result = (entry.main.result.ty != Ty::VOID).then(|| {
            let mut result = self.varying(interface, &entry.main.result, Direction::Output);
            result.shift_remove("name");
            result.shift_remove("userAttribs");
            result
        });
        let size = |value| self.program.constant_of(value).map_or(0, |size| size.integer());
        let is_per_sample = interface
            .varyings
            .leaves
            .iter()
            .any(|it| interface.varyings.is_interpolated(it) && it.asks_for_each_sample());
        let mut described = object([
            ("name", json!(entry.name)),
            ("stage", json!(entry.stage.to_string())),
            ("parameters", json!(parameters)),
            ("usesAnySampleRateInput", json!(is_per_sample.then_some(true))),
            ("result", json!(result)),
            ("threadGroupSize", json!(entry.workgroup.map(|sizes| sizes.map(size)))),
            ("bindings", json!(bindings)),
        ]);
        described.extend(host::user_attributes(&entry.main.result.notes.user_attributes));
        described
    }
}
