//! Refuses HLSL that DXC and glslang would give another meaning than we do, because of a default of theirs that we lack.

use rspirv::dr::{Module, Operand};
use spirv::{BuiltIn, Op};

use crate::Diagnostic;
use crate::diagnostics::Code;
use crate::flags::tools::HlslDefaults;
use crate::reflect::{Field, Reflection, ResourceKind, Struct, Type};

fn unsupported(what: String, advice: &str) -> Diagnostic {
    let mut diagnostic = Diagnostic::without_place(Code::Unsupported, format!("{what} is not supported yet"));
    diagnostic.notes.push(advice.into());
    diagnostic
}

pub fn differences(defaults: HlslDefaults, module: &Module, reflection: &Reflection) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let is_half =
        |it: &rspirv::dr::Instruction| it.class.opcode == Op::TypeFloat && it.operands[0] == Operand::LiteralBit32(16);
    if !defaults.has_narrow_types && module.types_global_values.iter().any(is_half) {
        let advice = "write `float`, or pass the flag for 16-bit types (`-enable-16bit-types` for dxc)";
        faults.push(unsupported("`half` as a 32-bit type".into(), advice));
    }
    let has = |builtin| module.annotations.iter().any(|it| it.operands.last() == Some(&Operand::BuiltIn(builtin)));
    for (semantic, is_relative, index, base) in [
        ("SV_VertexID", defaults.subtracts_base_vertex, BuiltIn::VertexIndex, BuiltIn::BaseVertex),
        ("SV_InstanceID", defaults.subtracts_base_instance, BuiltIn::InstanceIndex, BuiltIn::BaseInstance),
    ] {
        if !is_relative && has(index) && has(base) {
            let what = format!("`{semantic}` in other letter case, or beside the draw's start location,");
            faults.push(unsupported(what, &format!("write exactly `{semantic}`")));
        }
    }
    if !defaults.has_named_layout {
        faults.extend(structs_in_use(module, reflection).into_iter().filter_map(relaxed_field));
    }
    faults
}

/// Those in the buffers that the module has.
fn structs_in_use<'r>(module: &Module, reflection: &'r Reflection) -> Vec<&'r Struct> {
    let decorated = |decoration: spirv::Decoration, number| {
        let wanted = [Operand::Decoration(decoration), Operand::LiteralBit32(number)];
        module.annotations.iter().filter(move |it| it.operands[1..] == wanted).map(|it| &it.operands[0])
    };
    let is_bound = |(set, binding)| {
        decorated(spirv::Decoration::Binding, binding)
            .any(|id| decorated(spirv::Decoration::DescriptorSet, set).any(|it| it == id))
    };
    let pushed = Operand::StorageClass(spirv::StorageClass::PushConstant);
    let pushes = module.types_global_values.iter().any(|it| it.operands.first() == Some(&pushed));
    let used = reflection
        .resources
        .iter()
        .filter(|it| it.binding.map_or(pushes || it.kind != ResourceKind::PushConstants, is_bound));
    let mut waiting: Vec<_> = used.filter_map(|resource| resource.contents.as_ref()).collect();
    let mut found = std::collections::BTreeSet::new();
    while let Some(ty) = waiting.pop() {
        match ty {
            Type::Array { element, .. } => waiting.push(element),
            &Type::Struct(index) if found.insert(index) => {
                waiting.extend(reflection.structs[index].fields.iter().map(|it| &it.ty))
            }
            _ => {}
        }
    }
    found.into_iter().map(|index| &reflection.structs[index]).collect()
}

/// Where the relaxed rule puts a vector that follows `end`, if that isn't where the strict rule has put it.
fn relaxed_offset(field: &Field, end: u32) -> Option<u32> {
    let Type::Vector(scalar, lanes) = field.ty else { return None };
    let tight = end.next_multiple_of(scalar.bytes());
    let straddles = if field.size <= 16 { tight % 16 + field.size > 16 } else { tight % 16 != 0 };
    let relaxed = if straddles { tight.next_multiple_of(16) } else { tight };
    let strict = end.next_multiple_of(scalar.bytes() * lanes.next_power_of_two());
    (field.offset == strict && relaxed != strict).then_some(relaxed)
}

fn relaxed_field(record: &Struct) -> Option<Diagnostic> {
    let moved = |pair: &[Field]| Some((pair[1].clone(), relaxed_offset(&pair[1], pair[0].offset + pair[0].size)?));
    let (field, relaxed) = record.fields.windows(2).find_map(moved)?;
    let what = format!(
        "the default layout, with `{}.{}` at byte {relaxed} and not {},",
        record.name, field.name, field.offset
    );
    let advice = "give the field its offset with `[[vk::offset]]`; or for dxc, pass the `-fvk-use-…-layout` that the host follows";
    Some(unsupported(what, advice))
}
