//! The types of values. Those of memory that the host sees are in `stored.rs`.

use std::num::NonZeroU32;

use naga::{ArraySize, ScalarKind, StructMember, TypeInner, VectorSize};

use super::{Result, Translator, Type, located};
use crate::ir::{Holds, Object, Shape, Ty};
use crate::lang::{Platform, Scalar};

/// As WGSL lays a type out, and so as naga does on every platform.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
}

impl Extent {
    pub fn stride(self) -> u32 {
        self.size.next_multiple_of(self.align)
    }
}

pub fn vector_size(lanes: u32) -> Option<VectorSize> {
    [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad].into_iter().find(|&size| size as u32 == lanes)
}

impl Translator<'_> {
    pub(super) fn has_scalar(&self, scalar: Scalar) -> bool {
        match scalar {
            Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => true,
            Scalar::F16 => self.platform != Platform::Glsl,
            Scalar::I16 | Scalar::U16 | Scalar::I64 | Scalar::U64 => {
                matches!(self.platform, Platform::Metal | Platform::Hlsl)
            }
            Scalar::F64 => matches!(self.platform, Platform::Hlsl | Platform::Glsl),
            _ => false,
        }
    }

    pub(super) fn scalar(&self, scalar: Scalar) -> Result<naga::Scalar> {
        if !self.has_scalar(scalar) {
            let other = if scalar.is_float() {
                "float"
            } else if scalar.is_signed() {
                "int"
            } else {
                "uint"
            };
            let (what, advice) = (format!("the type `{}`", scalar.name()), format!("use `{other}`"));
            return if scalar == Scalar::F64 { self.refuse(&what, &advice) } else { self.lack(&what, &advice) };
        }
        let kind = match scalar {
            Scalar::Bool => return Ok(naga::Scalar::BOOL),
            _ if scalar.is_float() => ScalarKind::Float,
            _ if scalar.is_signed() => ScalarKind::Sint,
            _ => ScalarKind::Uint,
        };
        Ok(naga::Scalar { kind, width: scalar.bytes() as u8 })
    }

    pub(super) fn declare(&mut self, name: Option<&str>, inner: TypeInner) -> Type {
        self.module.types.insert(naga::Type { name: name.map(String::from), inner }, located(self.span))
    }

    /// A scalar or a vector.
    pub(super) fn numbers_type(&mut self, scalar: naga::Scalar, lanes: u32) -> Type {
        self.declare(
            None,
            vector_size(lanes).map_or(TypeInner::Scalar(scalar), |size| TypeInner::Vector { size, scalar }),
        )
    }

    /// Of `count` vectors, which naga calls columns.
    pub(super) fn matrix_type(&mut self, scalar: naga::Scalar, count: u32, lanes: u32) -> Type {
        let [columns, rows] = [count, lanes].map(|it| vector_size(it).expect("a native matrix is at least 2 by 2"));
        self.declare(None, TypeInner::Matrix { columns, rows, scalar })
    }

    pub(super) fn array_type(&mut self, base: Type, count: Option<u32>) -> Type {
        let size = count.and_then(NonZeroU32::new).map_or(ArraySize::Dynamic, ArraySize::Constant);
        let stride = self.extent(base).stride();
        self.declare(None, TypeInner::Array { base, size, stride })
    }

    /// Gives the members their offsets.
    pub(super) fn struct_type(&mut self, name: &str, mut members: Vec<StructMember>) -> Type {
        let mut whole = Extent { size: 0, align: 1 };
        for member in &mut members {
            let extent = self.extent(member.ty);
            member.offset = whole.size.next_multiple_of(extent.align);
            whole = Extent { size: member.offset.saturating_add(extent.size), align: whole.align.max(extent.align) };
        }
        self.declare(
            Some(if name.is_empty() { "Unnamed" } else { name }),
            TypeInner::Struct { members, span: whole.stride() },
        )
    }

    pub(super) fn extent(&mut self, ty: Type) -> Extent {
        // It fails on a type of more than 2 GB, and then validation reports that.
        let is_known = self.stored.layouter.update(self.module.to_ctx()).is_ok();
        let layout = is_known.then(|| self.stored.layouter[ty]);
        layout.map_or(Extent { size: 4, align: 4 }, |it| Extent { size: it.size, align: it.alignment.round_up(1) })
    }

    pub(super) fn ty(&mut self, ty: Ty) -> Result<Type> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        let translated = self.new_type(ty)?;
        Ok(*self.types.entry(ty).or_insert(translated))
    }

    fn new_type(&mut self, ty: Ty) -> Result<Type> {
        let types = &self.program.types;
        Ok(match types.get(ty) {
            Shape::Scalar(scalar) => self.numbers_type(self.scalar(scalar)?, 1),
            Shape::Vector(scalar, lanes) => self.numbers_type(self.scalar(scalar)?, lanes),
            // Our rows are naga's columns.
            Shape::Matrix(scalar, rows, columns) if types.is_native_matrix(ty) => {
                self.matrix_type(self.scalar(scalar)?, rows, columns)
            }
            Shape::Matrix(_, rows, _) => {
                let row = self.ty(types.part(ty, 0))?;
                self.array_type(row, Some(rows))
            }
            // What is empty is a number that nothing reads.
            _ if types.holds(ty) == Holds::empty() => self.numbers_type(naga::Scalar::U32, 1),
            Shape::Array(element, length) => {
                let element = self.ty(element)?;
                self.array_type(element, length.count())
            }
            Shape::Struct(_) => {
                let members = types.fields(ty).iter().map(|field| Ok(member(&field.name, self.ty(field.ty)?)));
                let members = members.collect::<Result<_>>()?;
                self.struct_type(&types.show(ty), members)
            }
            // Held as a value, a descriptor is its resource's number and an index.
            Shape::Handle(_) => self.numbers_type(naga::Scalar::U32, 2),
            Shape::Object(Object::RayQuery | Object::Hit) => {
                return self.lack_rays();
            }
            Shape::Cooperative(_) => {
                return self.lack("a cooperative type", "use arrays, or `-emulate-cooperative-vectors`");
            }
            Shape::Text => return self.lack("`printf`", "write the values to a buffer"),
            Shape::Pointer(..) | Shape::Address(_) | Shape::Void => return self.refuse_pointer(),
        })
    }

    pub(super) fn refuse_pointer<T>(&self) -> Result<T> {
        let advice = "put the data in a `StructuredBuffer`, and pass an index";
        if self.platform == Platform::Metal {
            self.not_yet("a pointer", advice)
        } else {
            self.refuse("a pointer", advice)
        }
    }
}

pub fn member(name: &str, ty: Type) -> StructMember {
    StructMember { name: Some(name.into()), ty, binding: None, offset: 0 }
}
