//! What a type holds, however deep inside it.

use crate::check::Checker;
use crate::diagnostics::Report;
use crate::hir::questions::*;
use crate::hir::{BuiltinType, DeclRef, Type, TypeId};
use crate::limits;
use crate::source::Span;

#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// A texture, a sampler or a buffer.
    pub descriptor: bool,
    /// An array of data without a size.
    pub unsized_data: bool,
    /// A struct that holds itself.
    pub cycle: Option<TypeId>,
}

#[derive(Default)]
struct Walk {
    /// The structs around the type in hand, the outermost first.
    open: Vec<TypeId>,
    structs: usize,
    /// The last of the user's fields that was entered.
    field: Span,
    /// A limit was passed, and reported.
    gave_up: bool,
}

impl std::ops::BitOr for Contents {
    type Output = Contents;

    fn bitor(self, other: Contents) -> Contents {
        Contents {
            descriptor: self.descriptor || other.descriptor,
            unsized_data: self.unsized_data || other.unsized_data,
            cycle: self.cycle.or(other.cycle),
        }
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn contents(&mut self, ty: TypeId) -> Contents {
        self.walk_type(ty, &mut Walk::default())
    }

    pub fn holds_descriptor(&mut self, ty: TypeId) -> bool {
        self.contents(ty).descriptor
    }

    fn walk_type(&mut self, ty: TypeId, walk: &mut Walk) -> Contents {
        let ty = self.types.unqualified(ty);
        match self.types.get(ty) {
            Type::Array(element, length) => {
                let held = self.walk_type(element, walk);
                held | Contents { unsized_data: length.is_none() && !held.descriptor, ..Contents::default() }
            }
            Type::Pack(items) => items.iter().fold(Contents::default(), |all, &item| all | self.walk_type(item, walk)),
            _ => match self.as_struct(ty) {
                Some(holder) if let Some(builtin) = self.builtin_type_of(holder.decl) => {
                    self.walk_builtin(builtin, holder, walk)
                }
                Some(holder) => self.walk_struct(ty, holder, walk),
                None => Contents::default(),
            },
        }
    }

    /// A buffer's layout depends on what it holds, so it closes a cycle where a pointer doesn't.
    fn walk_builtin(&mut self, builtin: BuiltinType, holder: DeclRef<'a>, walk: &mut Walk) -> Contents {
        let is_bound = builtin.is_descriptor() || builtin == BuiltinType::ParameterBlock;
        let held = holder.args.first().filter(|_| is_bound);
        let cycle = held.and_then(|&held| self.walk_type(held, walk).cycle);
        Contents { descriptor: builtin.is_descriptor(), unsized_data: false, cycle }
    }

    fn walk_struct(&mut self, ty: TypeId, holder: DeclRef<'a>, walk: &mut Walk) -> Contents {
        if let Some(&known) = self.unit.memos.contents.get(&ty) {
            return known;
        }
        if let Some(first) = walk.open.iter().position(|&outer| outer == ty) {
            // `Box<Node>` is innocent of the cycle that `Node` makes through it.
            let is_plain = |&&member: &&TypeId| self.types.as_named(member).is_some_and(|it| it.args.is_empty());
            let culprit = walk.open[first..].iter().find(is_plain).copied().unwrap_or(ty);
            return Contents { cycle: Some(culprit), ..Contents::default() };
        }
        let place = walk.field.or(self.cx.reports.working_on);
        walk.structs += 1;
        if walk.structs > limits::NESTED_FIELDS && !std::mem::replace(&mut walk.gave_up, true) {
            self.cx.reports.push(Report::limit(place, "this type holds too many others", limits::NESTED_FIELDS));
        }
        if walk.gave_up {
            return Contents::default();
        }
        walk.open.push(ty);
        let contents = self.nested(place, |this| this.walk_fields(holder, walk));
        walk.open.pop();
        walk.gave_up |= contents.is_none();
        *self.unit.memos.contents.entry(ty).or_insert(contents.unwrap_or_default())
    }

    fn walk_fields(&mut self, holder: DeclRef<'a>, walk: &mut Walk) -> Contents {
        let mut all = Contents::default();
        for field in self.fields(holder.decl) {
            if let Some(decl) = field.decl.filter(|decl| !decl.in_library()) {
                walk.field = self[decl].name.span;
            }
            let ty = self.substitute(field.ty, holder);
            // A generic that expands without end has been reported by now.
            walk.gave_up |= ty == TypeId::ERROR && field.ty != TypeId::ERROR;
            all = all | self.walk_type(ty, walk);
        }
        all
    }
}
