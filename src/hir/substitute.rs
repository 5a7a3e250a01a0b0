//! Substitution of generic arguments.

use smallvec::SmallVec;
use spirv::ImageFormat;

use super::questions::*;
use super::{DeclId, DeclKind, DeclRef, Facts, Known, Passing, Program, Type, TypeId};
use crate::diagnostics::Report;
use crate::lang::{Flags, formats};
use crate::limits;

impl<'a, F: Facts<'a>> Substitute<'a> for F {}

pub trait Substitute<'a>: Facts<'a> {
    /// Replaces the generic parameters of `instance.decl` with its arguments, and gives the type of such a value.
    fn substitute(&mut self, ty: TypeId, instance: DeclRef<'a>) -> TypeId {
        let ty = self.substitute_qualified(ty, instance);
        self.types.unqualified(ty)
    }

    fn substitute_qualified(&mut self, ty: TypeId, instance: DeclRef<'a>) -> TypeId {
        if self.types.is_generic(ty) {
            self.substitute_params(ty, self[instance.decl].generics, instance.args)
        } else {
            ty
        }
    }

    fn substitute_ref(&mut self, target: DeclRef<'a>, instance: DeclRef<'a>) -> DeclRef<'a> {
        if !target.args.iter().any(|&arg| self.types.is_generic(arg)) {
            return target;
        }
        let args: SmallVec<[_; 8]> = target.args.iter().map(|&arg| self.substitute_qualified(arg, instance)).collect();
        DeclRef { args: self.slice(&args), ..target }
    }

    fn substitute_params(&mut self, ty: TypeId, params: &[DeclId], args: &[TypeId]) -> TypeId {
        if !self.types.is_generic(ty) {
            return ty;
        }
        match self.types.get(ty) {
            Type::Param(param) => params.iter().zip(args).find(|pair| *pair.0 == param).map_or(ty, |pair| *pair.1),
            Type::Unlinked => self.linkage(),
            _ => self.map_parts(ty, |this, part| this.substitute_params(part, params, args)),
        }
    }

    /// Rebuilds a type from changed parts, and works out what has become known.
    fn map_parts(&mut self, ty: TypeId, mut change: impl FnMut(&mut Self, TypeId) -> TypeId) -> TypeId {
        let old = self.types.get(ty);
        let (mut parts, mut is_same) = (old.parts(), true);
        for part in &mut parts {
            let changed = change(self, *part);
            is_same &= std::mem::replace(part, changed) == changed;
        }
        if is_same {
            return ty;
        }
        let is_too_long =
            matches!(old, Type::Pack(_)) && self.items_of(self.pack(&parts)).len() >= limits::FUNCTION_PARAMETERS;
        if is_too_long || parts.iter().any(|&part| self.types.depth(part) > limits::GENERIC_DEPTH) {
            let declared = self.types.as_named(ty).map(|target| self[target.decl].name.span);
            let span = declared.unwrap_or(self.reports().working_on);
            let what = "this generic expands without end, or nests too deeply";
            self.reports().push(Report::limit(span, what, limits::GENERIC_DEPTH));
            return TypeId::ERROR;
        }
        let plain = |index: usize| self.types.unqualified(parts[index]);
        match old {
            Type::Vector(..) => self.types.intern(Type::Vector(parts[0], parts[1])),
            Type::Matrix(..) => self.types.intern(Type::Matrix(parts[0], parts[1], parts[2])),
            Type::Array(..) => self.types.intern(Type::Array(parts[0], parts.get(1).copied())),
            Type::Both(..) => self.types.intern(Type::Both(plain(0), plain(1))),
            Type::Qualified(_, flags) => self.types.qualified(parts[0], flags),
            Type::Named(target) => self.named(DeclRef { args: self.slice(&parts), ..target }),
            Type::Pending(target) => {
                let args: SmallVec<[_; 8]> = (0..parts.len()).map(plain).collect();
                self.settle(DeclRef { args: self.slice(&args), ..target })
            }
            Type::Pack(_) => self.pack(&parts),
            Type::OfPack(op, _) => self.pack_operation(op, &parts),
            Type::Operation(op, .., scalar) => self.typed_term(op, parts[0], parts[1], scalar),
            Type::Measure { alignment, .. } => self.measure_term(alignment, plain(0)),
            _ => ty,
        }
    }

    /// An associated type, an `extern` type or a constant, as far as its arguments determine it.
    fn settle(&mut self, pending: DeclRef<'a>) -> TypeId {
        let settled = self.nested(self[pending.decl].name.span, |this| match this[pending.decl].kind {
            DeclKind::AssociatedType => this.evident_differential(pending).or_else(|| this.associated_type(pending)),
            DeclKind::Struct { .. } | DeclKind::Alias => this.linked_type(pending.decl),
            _ => this.constant_term(pending),
        });
        settled.map_or(TypeId::ERROR, |settled| settled.unwrap_or_else(|| self.types.intern(Type::Pending(pending))))
    }

    fn linked_type(&mut self, decl: DeclId) -> Option<TypeId> {
        let definition = self.export_of(decl)?;
        let ty = match self[definition].kind {
            DeclKind::Alias => self.declared_type(definition),
            _ => self.this_type(definition),
        };
        Some(self.substitute_qualified(ty, DeclRef::plain(definition)))
    }

    fn base_struct(&mut self, ty: TypeId) -> Option<TypeId> {
        let instance = self.as_struct(ty)?;
        let base = self.bases(instance.decl).first().copied().filter(|&base| self.as_struct(base).is_some())?;
        Some(self.substitute(base, instance))
    }

    fn bases_of(&mut self, instance: DeclRef<'a>) -> Vec<TypeId> {
        self.bases(instance.decl).iter().map(|&base| self.substitute(base, instance)).collect()
    }

    /// Whether two functions take the same arguments, so that one declares or redefines the other.
    fn same_parameters(&mut self, a: DeclId, b: DeclId) -> bool {
        let (first, second) = (self.signature(a), self.signature(b));
        if first.params.len() != second.params.len() || self[a].generics.len() != self[b].generics.len() {
            return false;
        }
        let as_first = DeclRef { decl: b, args: self.identity(a).args };
        let same = |this: &mut Self, x: TypeId, y: TypeId| x == this.substitute(y, as_first);
        let precisions =
            if self.dialect_of(a).precisions_are_types { crate::lang::Flags::PRECISION } else { Default::default() };
        let (own, other) = (self.constraints(a), self.constraints(b));
        first.params.iter().zip(second.params).all(|(x, y)| {
            (x.passing == Passing::In) == (y.passing == Passing::In)
                && !(x.flags ^ y.flags).intersects(precisions)
                && same(self, x.ty, y.ty)
        }) && own.len() == other.len()
            && own.iter().zip(&other).all(|(x, y)| same(self, x.subject, y.subject) && same(self, x.bound, y.bound))
    }

    fn show_parameters(&mut self, target: DeclRef<'a>) -> Vec<String> {
        let mut params = Vec::new();
        for param in self.signature(target.decl).params {
            let ty = self.substitute(param.ty, target);
            let passing = param.passing.spelling();
            params.push(format!("{passing}{} {}", self.show(ty), self.text(param.name.name)).trim_end().to_owned());
        }
        params
    }

    fn show_signature(&mut self, target: DeclRef<'a>) -> String {
        let params = self.show_parameters(target);
        format!("{}({})", self.name_of(target.decl), params.join(", "))
    }

    /// The struct, and then each that it inherits from.
    fn lineage(&mut self, ty: TypeId) -> SmallVec<[TypeId; 2]> {
        let mut lineage = SmallVec::from_slice(&[ty]);
        // A cycle is reported where it is declared.
        while let Some(base) = self.base_struct(lineage[lineage.len() - 1]) {
            let head = |ty| self.types.as_named(ty).map(|it| it.decl);
            if lineage.iter().any(|&earlier| head(earlier) == head(base)) {
                break;
            }
            lineage.push(base);
        }
        lineage
    }
}

impl<'a> Program<'a> {
    /// A struct, an enum or an interface with its arguments. `RWTexture2D<unorm float4>` has an 8-bit format.
    pub fn named(&self, instance: DeclRef<'a>) -> TypeId {
        const FORMAT: usize = 8;
        let qualifiers = instance.args.first().map_or(Flags::empty(), |&texel| self.types.qualifiers(texel));
        if qualifiers.is_empty() || self[instance.decl].known != Some(Known::Texture) {
            return self.types.intern(Type::Named(instance));
        }
        let mut args = instance.args.to_vec();
        args[0] = self.types.unqualified(args[0]);
        let channels = match self.types.get(args[0]) {
            Type::Vector(_, count) => self.types.as_integer(count),
            _ => args[0].as_scalar().map(|_| 1),
        };
        // HLSL's overloads may differ in it.
        args[0] = self.types.qualified(args[0], qualifiers & Flags::PRECISION);
        if let Some(format) = normalized_format(qualifiers, channels)
            && self.types.as_integer(args[FORMAT]) == Some(0)
        {
            args[FORMAT] = self.types.integer(formats::to_argument(format));
        }
        self.types.intern(Type::Named(DeclRef { args: self.slice(&args), ..instance }))
    }
}

fn normalized_format(qualifiers: Flags, channels: Option<i64>) -> Option<ImageFormat> {
    let [unorm, snorm] = match channels? {
        1 => [ImageFormat::R8, ImageFormat::R8Snorm],
        2 => [ImageFormat::Rg8, ImageFormat::Rg8Snorm],
        4 => [ImageFormat::Rgba8, ImageFormat::Rgba8Snorm],
        _ => return None,
    };
    qualifiers.contains(Flags::UNORM).then_some(unorm).or(qualifiers.contains(Flags::SNORM).then_some(snorm))
}
