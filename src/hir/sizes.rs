//! What follows from a type's parts: its size, and how it starts out.

use super::questions::*;
use super::{DeclId, Facts, Known, Type, TypeId};
use crate::lang::words::Attr;
use crate::lang::{Flags, Scalar};
use crate::source::{Span, sym};

impl<'a, F: Facts<'a>> Sizes<'a> for F {}

pub trait Sizes<'a>: Facts<'a> {
    /// Size and alignment as `sizeof` and `alignof` give them.
    fn natural_size(&mut self, ty: TypeId) -> Option<(i64, i64)> {
        let measure = |this: &mut Self| match this.types.get(ty) {
            Type::Scalar(Scalar::Bool) => Some((1, 1)),
            Type::Scalar(scalar) => Some((scalar.bytes().into(), scalar.bytes().into())),
            shape @ (Type::Vector(..) | Type::Matrix(..) | Type::Array(_, Some(_))) => {
                let parts = shape.parts();
                let (size, align) = this.natural_size(parts[0])?;
                let count = parts[1..].iter().map(|&count| this.types.as_integer(count)).product::<Option<i64>>()?;
                Some((
                    if count == 0 {
                        0
                    } else {
                        ((size + align - 1) / align * align).saturating_mul(count - 1).saturating_add(size)
                    },
                    align,
                ))
            }
            _ if let Some(scalar) = this.small_float(ty) => Some((scalar.bytes().into(), scalar.bytes().into())),
            _ if let Some((element, length @ Some(_))) = this.cooperative_parts(ty) => {
                this.natural_size(this.types.intern(Type::Array(element, length)))
            }
            _ if let Some(scalar) = this.enum_scalar(ty) => this.natural_size(TypeId::scalar(scalar)),
            _ if this.library_args(ty, Known::DescriptorHandle).is_some() => Some((8, 4)),
            _ if let Some(&[held, has]) = this.library_args(ty, Known::Conditional) => {
                if this.types.as_integer(has)? == 0 { Some((0, 1)) } else { this.natural_size(held) }
            }
            // Without the attribute, it isn't known until all is lowered.
            Type::Named(interface) if this.is_interface(ty) => {
                let room = this.attribute(interface.decl, Attr::AnyValueSize)?.term(0)?;
                let room = this.substitute(room, interface);
                Some((16 + (this.types.as_integer(room)? + 3) / 4 * 4, 4))
            }
            // Its flag takes a whole word.
            _ if let Some(&[held]) = this.library_args(ty, Known::Optional) => {
                this.natural_size(held).map(|(size, align)| ((size + 3) / 4 * 4 + 4, align.max(4)))
            }
            _ if this.library_args(ty, Known::Ptr).is_some() => Some((8, 8)),
            _ => {
                let is_plain = this.as_struct(ty).is_some_and(|it| !this[it.decl].flags.contains(Flags::INTRINSIC));
                if !is_plain && this.elements_of(ty).is_none() {
                    return None;
                }
                this.part_types(ty).into_iter().try_fold((0i64, 1), |(end, most), field| {
                    let (size, align) = this.natural_size(field)?;
                    Some(((end.checked_add(align - 1)? / align * align).checked_add(size)?, align.max(most)))
                })
            }
        };
        if let Some(&known) = self.work().sizes.get(&ty) {
            return Some(known);
        }
        let size = self.nested(Default::default(), measure)??;
        Some(*self.work().sizes.entry(ty).or_insert(size))
    }

    /// A struct's fields, an array's elements, a vector's components or a matrix's rows.
    fn part_types(&mut self, ty: TypeId) -> Vec<TypeId> {
        let (part, count) = match self.types.get(ty) {
            Type::Array(element, Some(count)) | Type::Vector(element, count) => (element, count),
            Type::Matrix(element, rows, columns) => (self.types.intern(Type::Vector(element, columns)), rows),
            Type::Pack(items) => return items.iter().map(|&item| self.types.unqualified(item)).collect(),
            _ => {
                let Some(holder) = self.as_struct(ty) else { return Vec::new() };
                return self.fields(holder.decl).iter().map(|field| self.substitute(field.ty, holder)).collect();
            }
        };
        vec![part; self.types.as_integer(count).unwrap_or(0) as usize]
    }

    /// Whether a variable of this type gets a value without being given one.
    fn initializes_itself(&mut self, ty: TypeId) -> bool {
        if let Type::Pack(items) = self.types.get(ty) {
            return items.iter().any(|&item| self.initializes_itself(item));
        }
        let Some(holder) = self.as_struct(self.innermost(ty)) else { return false };
        if let Some(&known) = self.work().self_initializing.get(&ty) {
            return known;
        }
        self.work().self_initializing.insert(ty, false);
        let constructs = |&member: &DeclId| self[member].name.name == sym::INIT && self[member].takes_no_arguments();
        let has_constructor = self[holder.decl].children.iter().any(constructs);
        let fills_fields = |this: &mut Self| {
            this.fields(holder.decl).iter().any(|field| {
                let ty = this.substitute(field.ty, holder);
                field.decl.is_some_and(|decl| this.has_initial_value(decl)) || this.initializes_itself(ty)
            })
        };
        let answer = has_constructor || self.nested(Span::default(), fills_fields).unwrap_or(false);
        self.work().self_initializing.insert(ty, answer);
        answer
    }
}
