//! JSON to a buffer's bytes and back, by the shader's own layout.

use serde_json::{Value as Json, json};

use crate::diagnostics::nearest;
use crate::limits;
use crate::reflect::{Reflection, Scalar, Type};

/// The parts of a vector, a matrix or an array: their type, how many there are if that is fixed, and their stride. A
/// matrix is a list of rows, however it is stored.
fn parts(ty: &Type) -> Option<(Type, Option<u32>, u32)> {
    Some(match *ty {
        Type::Vector(scalar, count) => (Type::Scalar(scalar), Some(count), scalar.bytes()),
        Type::Matrix { scalar, rows, columns, row_major, stride } => {
            let (down, across) = if row_major { (stride, scalar.bytes()) } else { (scalar.bytes(), stride) };
            (
                Type::Array { element: Type::Scalar(scalar).into(), count: Some(columns), stride: across },
                Some(rows),
                down,
            )
        }
        Type::Array { ref element, count, stride } => ((**element).clone(), count, stride),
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

pub struct Writer<'w> {
    pub reflection: &'w Reflection,
    pub bytes: Vec<u8>,
    /// The length of an array without a size that is given no value.
    pub default_length: u64,
}

impl Writer<'_> {
    fn reserve(&mut self, end: u64, path: &str) -> Result<(), String> {
        if end > limits::RUN_BUFFER_BYTES {
            return Err(format!("`{path}` is too large: the limit is {} MiB", limits::RUN_BUFFER_BYTES >> 20));
        }
        self.bytes.resize(self.bytes.len().max(end as usize), 0);
        Ok(())
    }

    /// What `value` leaves out is zero. For an array without a size, a number is its length.
    pub fn write(&mut self, ty: &Type, value: &Json, at: u64, path: &str) -> Result<(), String> {
        match (ty, parts(ty)) {
            (_, Some((part, count, stride))) => {
                let items = value.as_array().map_or(&[][..], Vec::as_slice);
                let length = match (value, count) {
                    (Json::Null, None) => self.default_length,
                    (Json::Array(_), None) => items.len() as u64,
                    (_, None) if let Some(length) = value.as_u64() => length,
                    (Json::Null | Json::Array(_), Some(count)) if items.len() <= count as usize => count.into(),
                    _ => {
                        return Err(format!(
                            "`{path}` needs a list{}",
                            count.map_or(" or a length".into(), |it| format!(" of up to {it}"))
                        ));
                    }
                };
                self.reserve(at.saturating_add(length.saturating_mul(stride.into())), path)?;
                (0..).zip(items).try_for_each(|(index, item)| {
                    self.write(&part, item, at + index * u64::from(stride), &format!("{path}[{index}]"))
                })
            }
            (&Type::Struct(index), _) => {
                let record = &self.reflection.structs[index];
                let names = || record.fields.iter().map(|field| field.name.as_str());
                if !value.is_object() && !value.is_null() {
                    return Err(format!(
                        "`{path}` needs an object, with some of: {}",
                        names().collect::<Vec<_>>().join(", ")
                    ));
                }
                check_names(value, names, &format!("a field of `{path}`"))?;
                self.reserve(at + u64::from(record.size), path)?;
                let fields = record.fields.iter();
                fields.into_iter().try_for_each(|it| {
                    self.write(&it.ty, &value[&it.name], at + u64::from(it.offset), &format!("{path}.{}", it.name))
                })
            }
            (&Type::Scalar(scalar), _) => {
                let bits = if value.is_null() { Some(0) } else { bits(scalar, value) };
                let bits = bits.ok_or_else(|| {
                    format!("`{path}` can't hold {value}: it is {}", format!("{scalar:?}").to_lowercase())
                })?;
                let size = scalar.bytes() as usize;
                self.reserve(at + size as u64, path)?;
                self.bytes[at as usize..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
                Ok(())
            }
            _ => Err(format!("`{path}` is a pointer, and running with pointers is not supported yet")),
        }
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

pub fn read(reflection: &Reflection, ty: &Type, bytes: &[u8]) -> Json {
    let from = |offset: usize| bytes.get(offset..).unwrap_or_default();
    match (ty, parts(ty)) {
        (_, Some((part, count, stride))) => {
            let count = count.map_or(bytes.len() / stride.max(1) as usize, |count| count as usize);
            (0..count).map(|index| read(reflection, &part, from(index * stride as usize))).collect()
        }
        (&Type::Struct(index), _) => reflection.structs[index]
            .fields
            .iter()
            .map(|it| (&*it.name, read(reflection, &it.ty, from(it.offset as usize))))
            .collect(),
        (&Type::Scalar(scalar), _) => {
            let bits =
                bytes.iter().take(scalar.bytes() as usize).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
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
        _ => Json::Null,
    }
}
