//! The order of matrices in blocks. A struct has one order in a file: that of the members that hold it.

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{DeclId, Type, TypeId};
use crate::lang::words::Attr;
use crate::lang::{Annotations, Flags};

#[derive(Default)]
pub struct MatrixOrders {
    /// The struct of each buffer reference's members, and whether the block is `row_major`.
    pub references: Vec<(DeclId, bool)>,
    /// The structs with matrices that `row_major` members hold, once they have been sought.
    row_major: Option<FxHashSet<DeclId>>,
}

pub fn is_order(word: &Attr) -> bool {
    matches!(word, Attr::RowMajor | Attr::ColumnMajor)
}

impl Checker<'_, '_> {
    /// `None` unless it is a member of a block in memory.
    fn is_row_major_member(&self, member: DeclId) -> Option<bool> {
        let holder = self[member].parent;
        let of_block = match self.unit.blocks.get(&holder) {
            Some(&block) if self[block].flags.intersects(Flags::IN | Flags::OUT) => return None,
            Some(&block) => self.block_qualifiers(block).rfind(is_order) == Some(Attr::RowMajor),
            None => self.unit.matrix_orders.references.iter().find(|it| it.0 == holder)?.1,
        };
        let own = self.written_attributes(member).into_iter().filter_map(|it| it.meaning).rfind(is_order);
        Some(own.map_or(of_block, |order| order == Attr::RowMajor))
    }

    /// The structs in a type that have matrices among their own fields.
    fn structs_with_matrices(&mut self, ty: TypeId) -> Vec<DeclId> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![ty]);
        while let Some(ty) = pending.pop() {
            let holder = self.as_struct(self.innermost(ty)).map(|it| it.decl);
            let Some(holder) = holder.filter(|&it| self.is_own(it) && seen.insert(it)) else { continue };
            let fields = self.fields(holder);
            let has_matrix = fields.iter().any(|it| matches!(self.types.get(self.innermost(it.ty)), Type::Matrix(..)));
            found.extend(has_matrix.then_some(holder));
            pending.extend(fields.iter().map(|it| it.ty));
        }
        found
    }

    fn is_row_major_struct(&mut self, holder: DeclId) -> bool {
        if self.unit.matrix_orders.row_major.is_none() {
            let references = self.unit.matrix_orders.references.iter().map(|it| it.0);
            let blocks = self.unit.blocks.keys().copied().chain(references);
            let mut members: Vec<_> = blocks.flat_map(|block| self.declared_fields(block)).collect();
            members.retain(|&member| self.is_row_major_member(member) == Some(true));
            members.sort();
            let mut structs = FxHashSet::default();
            for member in members {
                let ty = self.declared_type(member);
                structs.extend(self.structs_with_matrices(ty));
            }
            self.unit.matrix_orders.row_major = Some(structs);
        }
        self.unit.matrix_orders.row_major.as_ref().is_some_and(|structs| structs.contains(&holder))
    }

    /// GLSL's columns are our rows.
    pub(super) fn order_member(&mut self, member: DeclId, notes: &mut Annotations) {
        if self.names.find("row_major").is_none() {
            return;
        }
        match self.is_row_major_member(member) {
            Some(true) => notes.flags |= Flags::COLUMN_MAJOR,
            Some(false) => {
                let ty = self.declared_type(member);
                if self.structs_with_matrices(ty).into_iter().any(|holder| self.is_row_major_struct(holder)) {
                    self.unsupported(
                        self[member].name.span,
                        "one struct of matrices as both `row_major` and `column_major`",
                    );
                }
            }
            None if self.is_row_major_struct(self[member].parent) => notes.flags |= Flags::COLUMN_MAJOR,
            None => {}
        }
    }
}
