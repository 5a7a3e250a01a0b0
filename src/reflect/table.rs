//! The reflection as text for people: bindings, locations, and offsets with their padding.

use heck::ToTitleCase;

use super::{BindingKind, BindingRange, Need, Reflection, Resource, Struct, TargetBinding, Type};

type Row = [String; 4];

fn section(title: &str, head: [&str; 4], rows: Vec<Row>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let rows = [vec![head.map(String::from)], rows].concat();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let first = width(0);
    let second = width(1);
    let third = width(2);
    let line =
        |[a, b, c, d]: &Row| format!("  {a:>first$}  {b:>second$}  {c:third$}  {d}").trim_end().to_owned() + "\n";
    format!("{title}\n{}\n", rows.iter().map(line).collect::<String>())
}

fn name_of(ty: &Type, reflection: &Reflection) -> String {
    let lower = |scalar| format!("{scalar:?}").to_lowercase();
    match ty {
        Type::Scalar(scalar) => lower(scalar),
        Type::Vector(scalar, count) => format!("{count} × {}", lower(scalar)),
        Type::Matrix { scalar, rows, columns, .. } => format!("{rows} × {columns} × {}", lower(scalar)),
        Type::Array { element, count, .. } => {
            format!("{}[{}]", name_of(element, reflection), count.map(|it| it.to_string()).unwrap_or_default())
        }
        Type::Struct(index) => reflection.structs[*index].name.clone(),
        Type::Pointer(pointee) => format!("{}*", name_of(pointee, reflection)),
    }
}

fn spacing(ty: &Type) -> String {
    match ty {
        Type::Array { stride, .. } => format!(", stride {stride}"),
        Type::Matrix { row_major: true, stride, .. } => format!(", rows {stride} apart"),
        Type::Matrix { stride, .. } => format!(", columns {stride} apart"),
        _ => String::new(),
    }
}

fn descriptor(resource: &Resource) -> Row {
    let [set, binding] =
        resource.binding.map_or(["-"; 2].map(String::from), |it| [it.0, it.1].map(|it| it.to_string()));
    let name = match resource.count {
        Some(1) => resource.name.clone(),
        count => format!("{}[{}]", resource.name, count.map(|it| it.to_string()).unwrap_or_default()),
    };
    [set, binding, name, format!("{:?}", resource.kind).to_title_case().to_lowercase()]
}

/// With the letter of its register, in a platform that has several counts.
fn target_binding(resource: &Resource, it: &TargetBinding) -> Row {
    let range = if it.range == BindingRange::Shared { "" } else { ["", "b", "t", "s", "u"][it.range as usize] };
    let element = if resource.count == Some(1) { String::new() } else { format!("[{}]", it.element) };
    let kind = match it.kind {
        BindingKind::UniformBuffer => "uniform buffer",
        BindingKind::StorageBuffer { writes: true } => "storage buffer",
        BindingKind::StorageBuffer { .. } => "read only storage buffer",
        BindingKind::Texture { is_depth: true, .. } => "depth texture",
        BindingKind::Texture { .. } => "texture",
        BindingKind::StorageTexture { .. } => "storage texture",
        BindingKind::Sampler { compares: true } => "comparison sampler",
        BindingKind::Sampler { .. } => "sampler",
    };
    [it.set.to_string(), format!("{range}{}", it.binding), format!("{}{element}", resource.name), kind.into()]
}

/// A row for each of its bindings.
fn rows_of(resource: &Resource, reflection: &Reflection) -> Vec<Row> {
    let mut rows: Vec<_> = resource.bindings.iter().map(|it| target_binding(resource, it)).collect();
    rows.extend(rows.is_empty().then(|| descriptor(resource)));
    let contents = resource.contents.as_ref().map(|ty| format!(" of {}{}", name_of(ty, reflection), spacing(ty)));
    rows.iter_mut().for_each(|row| row[3].extend(contents.as_deref()));
    rows
}

fn need(need: Need) -> Row {
    let place = need.location.map(|it| format!("{}:{}", it.path().display(), it.start().0));
    [format!("{:?}", need.kind).to_lowercase(), need.name, need.cause, place.unwrap_or_default()]
}

fn layout(record: &Struct) -> String {
    let mut fields: Vec<_> = record.fields.iter().collect();
    fields.sort_by_key(|field| field.offset);
    let padding = |from: u32, to: u32| {
        (from < to).then(|| [from.to_string(), (to - from).to_string(), "(padding)".into(), "".into()])
    };
    let (mut rows, mut end) = (Vec::new(), 0);
    for field in fields {
        rows.extend(padding(end, field.offset));
        rows.push([
            field.offset.to_string(),
            field.size.to_string(),
            field.name.clone(),
            field.type_name.clone() + &spacing(&field.ty),
        ]);
        end = field.offset + field.size;
    }
    rows.extend(padding(end, record.size));
    section(&format!("struct {}, {} bytes", record.name, record.size), ["offset", "size", "name", "type"], rows)
}

pub fn table(reflection: &Reflection) -> String {
    let mut resources: Vec<_> = reflection.resources.iter().collect();
    resources.sort_by_key(|it| (it.binding.is_none(), it.binding));
    let mut rows: Vec<_> = resources.into_iter().flat_map(|it| rows_of(it, reflection)).collect();
    let sizes = reflection.buffer_sizes.as_ref();
    rows.extend(sizes.map(|it| {
        ["0".into(), format!("b{}", it.binding), String::new(), format!("the sizes of buffers {:?}", it.buffers)]
    }));
    let mut text = section("resources", ["set", "binding", "name", "kind"], rows);

    let constants = reflection.specialization_constants.iter().map(|it| {
        [
            it.id.to_string(),
            it.scalar.bytes().to_string(),
            it.name.clone(),
            name_of(&Type::Scalar(it.scalar), reflection),
        ]
    });
    text += &section("specialisation constants", ["id", "size", "name", "type"], constants.collect());

    for entry in &reflection.entry_points {
        let group = entry.group_size.map(|[x, y, z]| format!(", groups of {x} × {y} × {z}")).unwrap_or_default();
        let title = format!("{} shader {}, entry point `{}`{group}", entry.stage, entry.function, entry.name);
        let varyings = entry.inputs.iter().map(|it| ("in", it)).chain(entry.outputs.iter().map(|it| ("out", it)));
        let rows = varyings.map(|(direction, it)| {
            let last = if it.locations > 1 { format!("-{}", it.location + it.locations - 1) } else { String::new() };
            let ty = name_of(&Type::Vector(it.scalar, it.components), reflection);
            [direction.into(), format!("{}{last}", it.location), it.name.clone(), ty]
        });
        let table = section(&title, ["", "location", "name", "type"], rows.collect());
        text += &if table.is_empty() { title + "\n\n" } else { table };
    }
    for interface in &reflection.interfaces {
        let title = format!("interface {}, {} bytes of payload", interface.name, interface.payload_size);
        let rows = interface.types.iter().map(|it| [it.id.to_string(), String::new(), it.name.clone(), String::new()]);
        text += &section(&title, ["id", "", "type", ""], rows.collect());
    }
    let uniforms = reflection.opengl_uniforms.iter().map(|it| {
        let binding = it.binding.map_or("-".into(), |(set, binding)| format!("{set}, {binding}"));
        let place = it.offset.map_or(format!("[{}]", it.element), |offset| offset.to_string());
        [binding, place, it.name.clone(), it.type_name.clone()]
    });
    text += &section("OpenGL names", ["set, binding", "offset or [element]", "name", "type"], uniforms.collect());
    for declared in &reflection.enums {
        let rows =
            declared.cases.iter().map(|(name, value)| [value.to_string(), String::new(), name.clone(), String::new()]);
        text += &section(&format!("enum {}", declared.name), ["value", "", "name", ""], rows.collect());
    }
    text += &section("Vulkan", ["", "needs", "for", "at"], reflection.needs().into_iter().map(need).collect());
    text.extend(reflection.structs.iter().map(layout));
    text.trim_end().to_owned() + "\n"
}
