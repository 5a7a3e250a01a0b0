//! What a declaration or a type says of the descriptors and matrices in its values.

use super::Lowerer;
use super::places::Place;
use crate::hir::questions::*;
use crate::hir::{DeclId, Known, TypeId};
use crate::ir::{Holds, Qualifiers, Value};
use crate::lang::Flags;

impl<'a> Lowerer<'_, 'a> {
    /// Whether a matrix of this type is stored by rows.
    pub(super) fn is_row_major(&self, ty: TypeId) -> bool {
        self.layouts.is_row_major(self.hir.types.qualifiers(ty))
    }

    /// Whether its values are `DescriptorHandle`s, or arrays of them.
    fn is_handle_data(&mut self, ty: TypeId) -> bool {
        let ty = self.concrete(ty);
        self.hir.library_args(self.hir.innermost(ty), Known::DescriptorHandle).is_some()
    }

    /// A resource that the host binds has its declaration's qualifiers already.
    pub(super) fn qualified_global(&mut self, place: Place<'a>, ty: TypeId, decl: DeclId) -> Place<'a> {
        let is_bound = self.uniforms.contains_key(&decl);
        if self.is_handle_data(ty) || !is_bound && self.hir[decl].flags.intersects(Flags::MEMORY) {
            return self.qualified_place(place, ty, Qualifiers::of(&self.hir.annotations(decl)));
        }
        place
    }

    /// The value of a function's parameter, with the format that it is declared with. `this` counts as the first.
    pub(super) fn with_format(&mut self, function: DeclId, index: usize, value: Value) -> Value {
        if self.hir[function].in_library() {
            return value;
        }
        let signature = self.hir.signature(function);
        let param = index.checked_sub(signature.this.iter().len()).and_then(|index| signature.params.get(index));
        match param.and_then(|param| self.hir.annotations(param.decl?).format) {
            Some(format) => self.b.qualify(value, Qualifiers { flags: Flags::empty(), format: Some(format) }),
            None => value,
        }
    }

    /// A place of type `ty`, whose descriptors get the qualifiers whenever they are read.
    pub(super) fn qualified_place(&mut self, place: Place<'a>, ty: TypeId, qualifiers: Qualifiers) -> Place<'a> {
        if qualifiers.is_empty() {
            return place;
        }
        let lowered = self.ty(ty);
        if !self.b.types.holds(lowered).contains(Holds::HANDLE) && !self.is_handle_data(ty) {
            return place;
        }
        self.heed_qualifiers(qualifiers.flags & Flags::VOLATILE);
        Place::Qualified(Box::new(place), qualifiers)
    }
}
