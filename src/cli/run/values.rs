//! JSON to a buffer's bytes and back, by the shader's own layout.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::inputs::Shader;
use crate::diagnostics::nearest;
use crate::limits;
use crate::reflect::{Reflection, Scalar, Struct, Type};
use crate::vulkan::{Holder, Pointee};

/// Of a vector, a matrix or an array. A matrix is a list of rows, however it is stored.
struct Parts {
    ty: Type,
    /// Unless the array has no size.
    count: Option<u32>,
    stride: u32,
}

fn parts(ty: &Type) -> Option<Parts> {
    Some(match *ty {
        Type::Vector(scalar, count) => Parts { ty: Type::Scalar(scalar), count: Some(count), stride: scalar.bytes() },
        Type::Matrix { scalar, rows, columns, row_major, stride } => {
            let (down, across) = if row_major { (stride, scalar.bytes()) } else { (scalar.bytes(), stride) };
            let row = Type::Array { element: Type::Scalar(scalar).into(), count: Some(columns), stride: across };
            Parts { ty: row, count: Some(rows), stride: down }
        }
        Type::Array { ref element, count, stride } => Parts { ty: (**element).clone(), count, stride },
        _ => return None,
    })
}

fn bits(scalar: Scalar, value: &Json) -> Option<u64> {
    let width = 8 * scalar.bytes();
    let integer = value.as_i64().map(i128::from).or(value.as_u64().map(i128::from)).or(value.as_bool().map(i128::from));
    Some(match scalar {
        Scalar::F16 => half::f16::from_f64(value.as_f64()?).to_bits().into(),
        Scalar::F32 => (value.as_f64()? as f32).to_bits().into(),
        Scalar::F64 => value.as_f64()?.to_bits(),
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => {
            integer.filter(|it| (-1 << (width - 1)..1 << (width - 1)).contains(it))? as u64
        }
        _ => integer.filter(|it| (0..1 << width).contains(it))? as u64,
    })
}

/// What a pointer leads to.
pub struct Target {
    /// The pointer's path.
    pub name: String,
    pub ty: Type,
}

/// The two lists have one order.
#[derive(Default)]
pub struct Pointees {
    pub buffers: Vec<Pointee>,
    pub targets: Vec<Target>,
    total_bytes: u64,
}

/// Fills one buffer.
pub struct Writer<'w> {
    shader: &'w Shader,
    pointees: &'w mut Pointees,
    holder: Holder,
    /// The length of an array without a size, or of what is behind a pointer, that is given no value.
    default_length: u64,
    /// In an array or behind a pointer, a pointer that is given no value is null, or a list would never end.
    is_in_list: bool,
    pub bytes: Vec<u8>,
}

fn too_large(path: &str) -> String {
    format!("`{path}` is too large: the limit is {} MiB", limits::RUN_BUFFER_BYTES >> 20)
}

/// The largest scalar in it.
fn natural_alignment(reflection: &Reflection, ty: &Type) -> u32 {
    match *ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => scalar.bytes(),
        Type::Array { ref element, .. } => natural_alignment(reflection, element),
        Type::Struct(index) => {
            let fields = reflection.structs[index].fields.iter();
            fields.map(|field| natural_alignment(reflection, &field.ty)).max().unwrap_or(1)
        }
        Type::Pointer(_) => 8,
    }
}

/// Whether it ends in an array without a size, as a GLSL buffer reference may.
fn is_open(reflection: &Reflection, ty: &Type) -> bool {
    match *ty {
        Type::Array { count, .. } => count.is_none(),
        Type::Struct(index) => reflection.structs[index].fields.last().is_some_and(|it| is_open(reflection, &it.ty)),
        _ => false,
    }
}

impl<'w> Writer<'w> {
    pub fn new(shader: &'w Shader, pointees: &'w mut Pointees, holder: Holder, default_length: u64) -> Self {
        Writer { shader, pointees, holder, default_length, is_in_list: false, bytes: Vec::new() }
    }

    fn reserve(&mut self, end: u64, path: &str) -> Result<(), String> {
        if end > limits::RUN_BUFFER_BYTES {
            return Err(too_large(path));
        }
        self.bytes.resize(self.bytes.len().max(end as usize), 0);
        Ok(())
    }

    /// What `value` leaves out is zero. For an array without a size, a number is its length.
    pub fn write(&mut self, ty: &Type, value: &Json, at: u64, path: &str) -> Result<(), String> {
        match (ty, parts(ty)) {
            (_, Some(parts)) => self.list(&parts, value, at, path),
            (&Type::Struct(index), _) => self.record(&self.shader.reflection.structs[index], value, at, path),
            (&Type::Scalar(scalar), _) => self.scalar(scalar, value, at, path),
            (Type::Pointer(element), _) => self.pointer(element, value, at, path),
            _ => unreachable!("vectors, matrices and arrays have parts"),
        }
    }

    fn list(&mut self, parts: &Parts, value: &Json, at: u64, path: &str) -> Result<(), String> {
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        let length = match (value, parts.count) {
            (Json::Null, None) => self.default_length,
            (Json::Array(_), None) => items.len() as u64,
            (_, None) if let Some(length) = value.as_u64() => length,
            (_, None) => return Err(format!("`{path}` needs a list or a length")),
            (Json::Null | Json::Array(_), Some(count)) if items.len() <= count as usize => count.into(),
            (_, Some(count)) => return Err(format!("`{path}` needs a list of up to {count}")),
        };
        let stride = u64::from(parts.stride);
        self.reserve(at.saturating_add(length.saturating_mul(stride)), path)?;
        let was_in_list = std::mem::replace(&mut self.is_in_list, true);
        for (index, item) in (0..).zip(items) {
            self.write(&parts.ty, item, at + index * stride, &format!("{path}[{index}]"))?;
        }
        self.is_in_list = was_in_list;
        Ok(())
    }

    fn record(&mut self, record: &Struct, value: &Json, at: u64, path: &str) -> Result<(), String> {
        let names = || record.fields.iter().map(|field| field.name.as_str());
        if !value.is_object() && !value.is_null() {
            return Err(format!("`{path}` needs an object, with some of: {}", names().collect::<Vec<_>>().join(", ")));
        }
        check_names(value, names, &format!("a field of `{path}`"))?;
        self.reserve(at + u64::from(record.size), path)?;
        for field in &record.fields {
            let path = if path.is_empty() { field.name.clone() } else { format!("{path}.{}", field.name) };
            self.write(&field.ty, &value[&field.name], at + u64::from(field.offset), &path)?;
        }
        Ok(())
    }

    fn scalar(&mut self, scalar: Scalar, value: &Json, at: u64, path: &str) -> Result<(), String> {
        let Some(bits) = (if value.is_null() { Some(0) } else { bits(scalar, value) }) else {
            return Err(format!("`{path}` can't hold {value}: it is {}", format!("{scalar:?}").to_lowercase()));
        };
        let size = scalar.bytes() as usize;
        self.reserve(at + size as u64, path)?;
        self.bytes[at as usize..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
        Ok(())
    }

    /// Between the elements behind a pointer.
    fn stride(&self, element: &Type, path: &str) -> Result<u32, String> {
        let reflection = &self.shader.reflection;
        let bytes = match *element {
            Type::Struct(index) => {
                return Ok(reflection.structs[index].size.next_multiple_of(natural_alignment(reflection, element)));
            }
            Type::Matrix { rows, columns, row_major, stride, .. } => {
                return Ok(stride * if row_major { rows } else { columns });
            }
            Type::Array { count, stride, .. } => return Ok(count.unwrap_or(0).saturating_mul(stride)),
            Type::Scalar(scalar) => scalar.bytes(),
            Type::Vector(scalar, count) => scalar.bytes() * count,
            Type::Pointer(_) => 8,
        };
        // These have no layout of their own that would show the pointer's rule.
        match Vec::from_iter(self.shader.module.pointer_strides(bytes))[..] {
            [] => Ok(bytes),
            [only] => Ok(only),
            _ => Err(format!("running with pointers such as `{path}` under two layouts is not supported yet")),
        }
    }

    /// It takes what an array without a size takes, or one struct.
    fn pointer(&mut self, element: &Type, value: &Json, at: u64, path: &str) -> Result<(), String> {
        self.reserve(at + 8, path)?;
        let is_empty = value.as_u64() == Some(0) || value.as_array().is_some_and(Vec::is_empty);
        if is_empty || value.is_null() && self.is_in_list {
            return Ok(());
        }
        let mut ty = element.clone();
        if !value.is_object() && !is_open(&self.shader.reflection, element) {
            ty = Type::Array { element: ty.into(), count: None, stride: self.stride(element, path)? };
        }
        let index = self.pointees.buffers.len();
        self.pointees.buffers.push(Pointee { bytes: Vec::new(), holder: self.holder, offset: at as usize, address: 0 });
        self.pointees.targets.push(Target { name: path.into(), ty: ty.clone() });
        let mut inner = Writer::new(self.shader, self.pointees, Holder::Pointee(index), self.default_length);
        inner.is_in_list = true;
        inner.write(&ty, value, 0, path)?;
        let bytes = inner.bytes;
        self.pointees.total_bytes += bytes.len() as u64;
        if self.pointees.total_bytes > limits::RUN_BUFFER_BYTES {
            return Err(too_large(path) + " for all that is behind pointers");
        }
        self.pointees.buffers[index].bytes = bytes;
        Ok(())
    }
}

/// Refuses a key of `object` that is none of `names`.
pub fn check_names<'n, I: Iterator<Item = &'n str>>(
    object: &Json,
    names: impl Fn() -> I,
    what: &str,
) -> Result<(), String> {
    let unknown = object.as_object().into_iter().flat_map(|it| it.keys()).find(|key| names().all(|name| name != *key));
    unknown.map_or(Ok(()), |key| {
        let known = || format!("there are: {}", names().collect::<Vec<_>>().join(", "));
        Err(format!(
            "`{key}` is not {what}; {}",
            nearest(key, names()).map_or_else(known, |near| format!("did you mean `{near}`?"))
        ))
    })
}

/// Reads buffers after a run.
pub struct Reader<'r> {
    reflection: &'r Reflection,
    /// By address.
    pointees: BTreeMap<u64, (&'r Pointee, &'r Target)>,
}

impl<'r> Reader<'r> {
    pub fn new(reflection: &'r Reflection, buffers: &'r [Pointee], targets: &'r [Target]) -> Reader<'r> {
        Reader { reflection, pointees: buffers.iter().zip(targets).map(|pair| (pair.0.address, pair)).collect() }
    }

    pub fn read(&self, ty: &Type, bytes: &[u8]) -> Json {
        let from = |offset: usize| bytes.get(offset..).unwrap_or_default();
        match (ty, parts(ty)) {
            (_, Some(Parts { ty, count, stride })) => {
                let count = count.map_or(bytes.len() / stride.max(1) as usize, |count| count as usize);
                (0..count).map(|index| self.read(&ty, from(index * stride as usize))).collect()
            }
            (&Type::Struct(index), _) => {
                let fields = self.reflection.structs[index].fields.iter();
                fields.map(|it| (&*it.name, self.read(&it.ty, from(it.offset as usize)))).collect()
            }
            (&Type::Scalar(scalar), _) => number(scalar, little_endian(bytes, scalar.bytes())),
            _ => self.pointer(little_endian(bytes, 8)),
        }
    }

    /// Addresses differ from run to run, so one that leads into a buffer is shown by that buffer's name.
    fn pointer(&self, address: u64) -> Json {
        let below = self.pointees.range(..=address).next_back();
        match below.map(|(start, &(buffer, target))| (address - start, buffer, target)) {
            _ if address == 0 => Json::Null,
            Some((0, _, target)) => json!(target.name),
            Some((offset, buffer, target)) if offset <= buffer.bytes.len() as u64 => {
                json!(format!("{} + {offset} bytes", target.name))
            }
            _ => json!(address),
        }
    }
}

fn little_endian(bytes: &[u8], count: u32) -> u64 {
    bytes.iter().take(count as usize).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

fn number(scalar: Scalar, bits: u64) -> Json {
    // By way of the shortest text that gives the same value, so that 0.1 stays 0.1. JSON has no infinity.
    let float = |text: String| serde_json::from_str(&text).unwrap_or(json!(text));
    let spare = 64 - 8 * scalar.bytes();
    match scalar {
        Scalar::F16 => float(format!("{:?}", half::f16::from_bits(bits as u16).to_f32())),
        Scalar::F32 => float(format!("{:?}", f32::from_bits(bits as u32))),
        Scalar::F64 => float(format!("{:?}", f64::from_bits(bits))),
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => json!((bits as i64) << spare >> spare),
        _ => json!(bits),
    }
}
