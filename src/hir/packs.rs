//! Packs: the lists of types or values that a variadic generic takes.
//!
//! A pack is a [`Type::Pack`], or something that will become one. An item of the second kind stands for all its elements.

use smallvec::SmallVec;

use super::questions::*;
use super::{Constraint, Constraints, DeclId, DeclKind, DeclRef, Facts, Program, Type, TypeId};
use crate::lang::{BinaryOp, PackOp};

pub type Items = SmallVec<[TypeId; 8]>;

impl<'a> Program<'a> {
    pub fn is_pack_parameter(&self, param: DeclId) -> bool {
        matches!(self[param].kind, DeclKind::GenericParam { is_pack: true, .. })
    }

    pub fn is_pack(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Pack(_) => true,
            Type::Param(param) => self.is_pack_parameter(param),
            Type::OfPack(op, _) => op.gives_pack(),
            _ => false,
        }
    }

    pub fn pack(&self, items: &[TypeId]) -> TypeId {
        let flat: Items = items.iter().flat_map(|&item| self.items_of(item)).collect();
        match flat[..] {
            [only] if self.is_pack(only) => only,
            _ => self.types.intern(Type::Pack(self.slice(&flat))),
        }
    }

    /// Of anything but a list, itself.
    pub fn items_of(&self, ty: TypeId) -> Items {
        if let Type::Pack(items) = self.types.get(ty) { items.into() } else { [ty][..].into() }
    }

    /// If the pack's length is known.
    pub fn elements_of(&self, ty: TypeId) -> Option<&'a [TypeId]> {
        let Type::Pack(items) = self.types.get(ty) else { return None };
        items.iter().all(|&item| !self.is_pack(item)).then_some(items)
    }

    /// The packs of which the type names the element at hand.
    pub fn packs_stepped_in(&self, ty: TypeId) -> Items {
        match self.types.get(ty) {
            _ if !self.types.is_generic(ty) => Items::new(),
            Type::OfPack(PackOp::Each, packs) => packs.into(),
            Type::OfPack(PackOp::Expand, _) => Items::new(),
            other => other.parts().into_iter().flat_map(|part| self.packs_stepped_in(part)).collect(),
        }
    }

    /// Pairs each pattern with its share of the items. The packs among the patterns divide evenly what the others leave.
    pub fn share_items(&self, patterns: &[TypeId], items: &[TypeId]) -> Option<Items> {
        let packs = patterns.iter().filter(|&&pattern| self.is_pack(pattern)).count();
        let spare = items.len().checked_sub(patterns.len() - packs)?;
        let share = spare.checked_div(packs).unwrap_or(0);
        if share * packs != spare {
            return None;
        }
        let mut rest = items;
        let take = |&pattern: &TypeId| match self.is_pack(pattern) {
            true => Some(self.pack(rest.split_off(..share)?)),
            false => rest.split_off_first().copied().filter(|&item| !self.is_pack(item)),
        };
        patterns.iter().map(take).collect()
    }

    fn unresolved(&self, op: PackOp, operands: &[TypeId]) -> TypeId {
        self.types.intern(Type::OfPack(op, self.slice(operands)))
    }

    /// Whether it has an element, whatever its generic parameters turn out to be.
    pub fn has_single_item(&self, pack: TypeId) -> bool {
        self.items_of(pack).iter().any(|&item| !self.is_pack(item))
    }

    /// `None` unless all are known, and the axes are in range.
    fn reshaped(&self, op: PackOp, operands: &[TypeId]) -> Option<TypeId> {
        let mut shape = self.elements_of(operands[0])?.to_vec();
        let axis = |term: TypeId| usize::try_from(self.types.as_integer(term)?).ok().filter(|&axis| axis < shape.len());
        match (op, &operands[1..]) {
            (PackOp::ShapeReduce, &[reduced]) => {
                let reduced = axis(reduced)?;
                shape[reduced] = self.types.integer(1);
            }
            (PackOp::ShapeSwap, &[a, b]) => {
                let (a, b) = (axis(a)?, axis(b)?);
                shape.swap(a, b);
            }
            (PackOp::ShapePermute, &[order]) => {
                let order: Vec<_> = self.elements_of(order)?.iter().map(|&it| axis(it)).collect::<Option<_>>()?;
                let is_permutation = order.len() == shape.len() && (0..shape.len()).all(|it| order.contains(&it));
                shape = is_permutation.then(|| order.iter().map(|&from| shape[from]).collect())?;
            }
            (_, &[other, joined]) => {
                let (other, joined) = (self.elements_of(other)?, axis(joined)?);
                let agrees =
                    other.len() == shape.len() && (0..shape.len()).all(|it| it == joined || shape[it] == other[it]);
                let [a, b] = [shape[joined], *other.get(joined)?].map(|size| self.types.as_integer(size));
                shape[joined] = self.types.integer(a?.checked_add(b?).filter(|_| agrees)?);
            }
            _ => return None,
        }
        Some(self.pack(&shape))
    }
}

impl<'a, F: Facts<'a>> Packs<'a> for F {}

pub trait Packs<'a>: Facts<'a> {
    /// The operation's result, as far as the operands tell it.
    fn pack_operation(&mut self, op: PackOp, operands: &[TypeId]) -> TypeId {
        if operands.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        let items = self.items_of(operands[0]);
        let result = match op {
            PackOp::Each => self.common_element_of(operands[0]),
            PackOp::Expand => self.expansion(operands[0], operands[1]),
            PackOp::Count => self.count_of(operands[0]),
            PackOp::First => items.first().copied().filter(|&item| !self.is_pack(item)),
            PackOp::Last => items.last().copied().filter(|&item| !self.is_pack(item)),
            PackOp::TrimFirst | PackOp::TrimLast if items.is_empty() => Some(operands[0]),
            PackOp::TrimFirst => (!self.is_pack(items[0])).then(|| self.pack(&items[1..])),
            PackOp::TrimLast => items.split_last().filter(|it| !self.is_pack(*it.0)).map(|it| self.pack(it.1)),
            PackOp::Branch if items.is_empty() => Some(operands[1]),
            PackOp::Branch => self.has_single_item(operands[0]).then_some(operands[2]),
            _ => self.reshaped(op, operands),
        };
        result.unwrap_or_else(|| self.unresolved(op, operands))
    }

    fn each_of(&mut self, pack: TypeId) -> TypeId {
        self.pack_operation(PackOp::Each, &[pack])
    }

    fn expand(&mut self, pattern: TypeId, pack: TypeId) -> TypeId {
        self.pack_operation(PackOp::Expand, &[pattern, pack])
    }

    /// What `each` gives, if that can be said without it.
    fn common_element_of(&mut self, pack: TypeId) -> Option<TypeId> {
        match self.types.get(pack) {
            Type::OfPack(PackOp::Expand, &[pattern, _]) => Some(pattern),
            Type::Pack(&[first, ref rest @ ..]) if !self.is_pack(first) && rest.iter().all(|&it| it == first) => {
                Some(first)
            }
            _ => None,
        }
    }

    fn count_of(&mut self, pack: TypeId) -> Option<TypeId> {
        match self.types.get(pack) {
            Type::OfPack(PackOp::Expand, &[_, stepped]) => Some(self.pack_operation(PackOp::Count, &[stepped])),
            Type::Pack(items) => {
                let mut count = self.types.integer(items.iter().filter(|&&item| !self.is_pack(item)).count() as i64);
                for &item in items.iter().filter(|&&item| self.is_pack(item)).collect::<Vec<_>>() {
                    let more = self.pack_operation(PackOp::Count, &[item]);
                    count = self.operation_term(BinaryOp::Add, count, more);
                }
                Some(count)
            }
            _ => None,
        }
    }

    /// `None` while a pack in the pattern isn't a list as long as `pack`.
    fn expansion(&mut self, pattern: TypeId, pack: TypeId) -> Option<TypeId> {
        let items = match (self.types.get(pattern), self.types.get(pack)) {
            (Type::OfPack(PackOp::Each, &[stepped]), _) => return Some(stepped),
            (_, Type::OfPack(PackOp::Expand, &[_, inner])) => return Some(self.expand(pattern, inner)),
            (_, Type::Pack(items)) => items,
            _ => return None,
        };
        let is_as_long = |&other: &TypeId| matches!(self.types.get(other), Type::Pack(it) if it.len() == items.len());
        if !self.packs_stepped_in(pattern).iter().all(is_as_long) {
            return None;
        }
        let mut expanded = Items::new();
        for (index, &item) in items.iter().enumerate() {
            let element = self.at_element(pattern, index);
            expanded.push(if self.is_pack(item) { self.expand(element, item) } else { element });
        }
        Some(self.pack(&expanded))
    }

    /// The type when its `expand` has come to that item.
    fn at_element(&mut self, ty: TypeId, index: usize) -> TypeId {
        match self.types.get(ty) {
            _ if !self.types.is_generic(ty) => ty,
            Type::OfPack(PackOp::Each, &[pack]) => match self.types.get(pack) {
                Type::Pack(items) if let Some(&item) = items.get(index) => {
                    if self.is_pack(item) {
                        self.each_of(item)
                    } else {
                        item
                    }
                }
                _ => ty,
            },
            Type::OfPack(PackOp::Expand, _) => ty,
            _ => self.map_parts(ty, |this, part| this.at_element(part, index)),
        }
    }

    /// The constraint with the instance's arguments. One on a pack holds for each of its items.
    fn required_of(&mut self, constraint: Constraint, instance: DeclRef<'a>) -> Constraints {
        let [subject, bound] = [constraint.subject, constraint.bound].map(|ty| self.substitute(ty, instance));
        let Some(&pack) = self.packs_stepped_in(constraint.subject).first() else {
            return [Constraint { subject, bound, ..constraint }][..].into();
        };
        let pack = self.substitute(pack, instance);
        let length = self.items_of(pack).len();
        let for_item = |index| {
            let [subject, bound] = [subject, bound].map(|ty| self.at_element(ty, index));
            Constraint { subject: self.types.unqualified(subject), bound, ..constraint }
        };
        (0..length).map(for_item).collect()
    }

    /// The pack that `param` must be for `expand pattern` to give `actual`.
    fn solve_expansion(&mut self, pattern: TypeId, param: TypeId, actual: TypeId) -> Option<TypeId> {
        let mut solved = Items::new();
        for item in self.items_of(actual) {
            let element = if self.is_pack(item) { self.each_of(item) } else { item };
            let found = self.in_place_of_each(pattern, param, element)?;
            solved.push(if self.is_pack(item) { self.expand(found, item) } else { found });
        }
        Some(self.pack(&solved))
    }

    /// The part of `actual` that stands where the pattern has `each param`.
    fn in_place_of_each(&self, pattern: TypeId, param: TypeId, actual: TypeId) -> Option<TypeId> {
        let (wanted, got) = (self.types.get(pattern), self.types.get(actual));
        if wanted == Type::OfPack(PackOp::Each, &[param]) {
            return Some(actual);
        }
        wanted
            .parts()
            .into_iter()
            .zip(got.parts())
            .find_map(|(inner, actual)| self.in_place_of_each(inner, param, actual))
    }
}
