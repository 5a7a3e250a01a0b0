//! What a type is, apart from where its parts go.

use serde_json::json;
use spirv::Dim;

use super::{Object, Reflector, host, object};
use crate::ir::{BufferKind, Handle, Image, Shape, Ty};
use crate::lang::Scalar;

fn scalar(scalar: Scalar) -> Object {
    let name = match scalar {
        Scalar::Bool => "bool".into(),
        Scalar::BFloat16 => "bfloat16".into(),
        Scalar::E4M3 => "float_e4m3".into(),
        Scalar::E5M2 => "float_e5m2".into(),
        _ if scalar.is_float() => format!("float{}", scalar.bits()),
        _ if scalar.is_signed() => format!("int{}", scalar.bits()),
        _ => format!("uint{}", scalar.bits()),
    };
    object([("kind", json!("scalar")), ("scalarType", json!(name))])
}

fn vector(element: Scalar, count: u32) -> Object {
    match count {
        1 => scalar(element),
        _ => {
            object([("kind", json!("vector")), ("elementCount", json!(count)), ("elementType", scalar(element).into())])
        }
    }
}

fn resource(shape: &str, access: Option<&str>) -> Object {
    object([("kind", json!("resource")), ("baseShape", json!(shape)), ("access", json!(access))])
}

fn image(image: Image, combined: bool) -> Object {
    let shape = match image.dim {
        Dim::Dim1D => "texture1D",
        Dim::Dim3D => "texture3D",
        Dim::DimCube => "textureCube",
        Dim::DimBuffer => "textureBuffer",
        Dim::DimSubpassData => "subpassInput",
        _ => "texture2D",
    };
    let is_writable = image.storage && image.dim != Dim::DimSubpassData;
    let mut described = resource(shape, is_writable.then_some(if image.write_only { "write" } else { "readWrite" }));
    described.extend(object([
        ("array", json!(image.arrayed.then_some(true))),
        ("multisample", json!(image.multisampled.then_some(true))),
        ("combined", json!(combined.then_some(true))),
        ("resultType", vector(image.texel, image.channels).into()),
    ]));
    described
}

impl Reflector<'_> {
    /// The library builds append and consume buffers as structs, and the schema has them as resources.
    pub(super) fn counted_access(&self, ty: Ty) -> Option<&'static str> {
        let types = &self.program.types;
        types.record(ty)?.fields.first().filter(|it| !it.span.is_users())?;
        match types.show(ty).as_str() {
            "AppendStructuredBuffer" => Some("append"),
            "ConsumeStructuredBuffer" => Some("consume"),
            _ => None,
        }
    }

    /// Without the fields, elements and sizes, which depend on how it is bound.
    pub(super) fn plain_type(&self, ty: Ty) -> Object {
        let (types, kind) = (&self.program.types, |kind: &str| object([("kind", json!(kind))]));
        match types.get(ty) {
            Shape::Scalar(element) => scalar(element),
            Shape::Vector(element, count) => vector(element, count),
            Shape::Matrix(element, rows, columns) => object([
                ("kind", json!("matrix")),
                ("rowCount", json!(rows)),
                ("columnCount", json!(columns)),
                ("elementType", scalar(element).into()),
            ]),
            Shape::Array(_, length) => {
                object([("kind", json!("array")), ("elementCount", json!(length.count().unwrap_or(0)))])
            }
            Shape::Struct(_) if let Some(access) = self.counted_access(ty) => {
                resource("structuredBuffer", Some(access))
            }
            Shape::Struct(_) if self.program.stored_interfaces.iter().any(|it| it.ty == ty) => {
                object([("kind", json!("Interface")), ("name", json!(types.show(ty)))])
            }
            Shape::Struct(_) => {
                let mut described = object([("kind", json!("struct")), ("name", json!(types.show(ty)))]);
                described.extend(host::user_attributes(&types.record(ty).unwrap_or_default().user_attributes));
                described
            }
            Shape::Pointer(pointee, _) => {
                object([("kind", json!("pointer")), ("valueType", json!(types.show(pointee)))])
            }
            Shape::Handle(Handle::Image(it)) => image(it, false),
            Shape::Handle(Handle::Combined(it)) => image(it, true),
            Shape::Handle(Handle::Sampler) => kind("samplerState"),
            Shape::Handle(Handle::AccelerationStructure) => resource("accelerationStructure", None),
            Shape::Handle(Handle::Untyped) => kind("dynamicResource"),
            Shape::Handle(Handle::Buffer(buffer)) => {
                match (buffer.kind, buffer.kind.is_writable().then_some("readWrite")) {
                    (BufferKind::Constant, _) => kind("constantBuffer"),
                    (BufferKind::ParameterBlock, _) => kind("parameterBlock"),
                    (BufferKind::Texture, _) => kind("textureBuffer"),
                    (BufferKind::Storage, _) => kind("shaderStorageBuffer"),
                    (BufferKind::Structured { .. }, access) => resource("structuredBuffer", access),
                    (BufferKind::Bytes { .. }, access) => resource("byteAddressBuffer", access),
                }
            }
            Shape::Void | Shape::Text | Shape::Address(_) | Shape::Object(_) | Shape::Cooperative(_) => kind("none"),
        }
    }
}
