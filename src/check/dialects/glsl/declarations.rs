//! GLSL's blocks, buffer references, and `gl_` variables that a shader declares again.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::check::items::modifiers::{flags_of, written_attributes};
use crate::hir::{DeclId, DeclKind, GLSL_LIBRARY, Known, TypeId};
use crate::lang::words::{Attr, Places};
use crate::lang::{Annotations, Flags, Semantic};
use crate::source::{Ident, Span};
use crate::syntax::ast::{self, ExprKind, ItemKind, Modifier, Modifiers};

fn rule_of(qualifier: Attr) -> Option<Known> {
    match qualifier {
        Attr::Std140 => Some(Known::Std140),
        Attr::Std430 => Some(Known::Std430),
        Attr::ScalarLayout => Some(Known::ScalarLayout),
        _ => None,
    }
}

impl<'a> Checker<'_, 'a> {
    /// Declares a block that is no resource or varying of its own, and says whether this was one.
    pub fn declare_glsl_block(&mut self, modifiers: Modifiers<'a>, block: &'a ast::Block<'a>) -> bool {
        let (contents, arena) = (block.contents, self.arena);
        if self.text(contents.name.name).starts_with("gl_") && block.transparent {
            for member in contents.members.unwrap_or_default() {
                self.declare(
                    self.root(),
                    self.slice(&[modifiers, member.modifiers].concat()),
                    &member.kind,
                    member.span,
                );
            }
            return true;
        }
        let words: Vec<_> = written_attributes(modifiers, &self.names).iter().filter_map(|it| it.meaning).collect();
        if !words.contains(&Attr::BufferReference) {
            return false;
        }
        // The block's name becomes an alias for a pointer to it.
        let span = contents.name.span;
        let visible = self.text(contents.name.name).split('<').next().unwrap_or_default().to_owned();
        let rule = words.iter().rev().copied().find_map(rule_of).unwrap_or(Known::Std430).name();
        let [visible, pointer, rule] = [&visible, "LayoutPtr", rule].map(|text| self.names.intern(text));
        let [pointer, pointee, rule] = [pointer, contents.name.name, rule]
            .map(|name| &*arena.alloc(ast::Expr { kind: ExprKind::Name(name), span }));
        let target = arena.alloc(ast::Expr { kind: ExprKind::Generic(pointer, self.slice(&[pointee, rule])), span });
        let alias = arena.alloc(ast::Aggregate {
            name: Ident { name: visible, span },
            members: None,
            target: Some(target),
            ..*contents
        });
        let holder = self.next_decl();
        let alignment = self.alignment_attribute(modifiers, span);
        self.declare(self.root(), self.slice(&[alignment]), arena.alloc(ItemKind::Struct(contents)), span);
        self.declare(self.root(), &[], arena.alloc(ItemKind::Alias(alias)), span);
        // No variable stands for the block, so its members carry its qualifiers.
        let memory = flags_of(modifiers, &self.names) & Flags::MEMORY;
        for member in self[holder].children.iter().copied() {
            self.program.amend(member).flags |= memory;
        }
        self.unit.memos.unchecked_modifiers.push((holder, modifiers, Places::BLOCK));
        let defaults = self.unit.defaults.iter().filter(|&&it| self[it].flags.contains(Flags::BUFFER));
        let mut said = defaults.flat_map(|&it| self.written_attributes(it)).filter_map(|it| it.meaning).chain(words);
        let is_row_major = said.rfind(super::orders::is_order) == Some(Attr::RowMajor);
        self.unit.matrix_orders.references.push((holder, is_row_major));
        if !block.transparent {
            self.unsupported(span, "a buffer reference with an instance's name");
        }
        true
    }

    /// `buffer_reference_align`, for the struct of the block's members.
    fn alignment_attribute(&self, modifiers: Modifiers<'a>, span: Span) -> Modifier<'a> {
        let default = &*self.arena.alloc(ast::Expr { kind: ExprKind::Number(self.names.intern("16")), span });
        let written =
            self.find_attribute(modifiers, Attr::ReferenceAlignment).and_then(|it| it.arguments.first().copied());
        Modifier::Attribute(
            Ident { name: self.names.intern("__aligned"), span },
            self.slice(&[written.unwrap_or(default)]),
        )
    }

    /// `shared int total = {};`
    pub fn is_null_initialized(&self, decl: DeclId) -> bool {
        let Written::Variable(&ast::Variable { value: Some(value), .. }) = self.written(decl) else { return false };
        self.dialect().file_is_stage && matches!(value.kind, ExprKind::List([]))
    }

    /// What a block's `layout(…)` says, after what any earlier `layout(…) uniform;` or `buffer;` does.
    pub(super) fn block_qualifiers(&self, block: DeclId) -> impl DoubleEndedIterator<Item = Attr> {
        let kind = self[block].flags & (Flags::UNIFORM | Flags::BUFFER);
        let defaults =
            self.unit.defaults.iter().copied().filter(move |&it| it < block && self[it].flags.intersects(kind));
        defaults.chain([block]).flat_map(|it| self.written_attributes(it)).filter_map(|it| it.meaning)
    }

    pub fn block_rule(&mut self, block: DeclId) -> TypeId {
        let named = self.block_qualifiers(block).rev().find_map(rule_of);
        self.library_type(named.unwrap_or(Known::DefaultLayout), &[])
    }

    /// Adds what a declaration gets from elsewhere: from its block, from the library, or from a pragma.
    pub fn annotate_glsl(&mut self, decl: DeclId, notes: &mut Annotations) {
        let name = self[decl].name;
        if !self.dialect().file_is_stage {
            return;
        }
        // GLSL 4.60, section 4.10.
        if notes.flags.contains(Flags::VOLATILE) {
            notes.flags |= Flags::COHERENT;
        }
        if !self[decl].is_parameter() {
            notes.flags |= self[self.unit.id].summary.pragma_flags(notes.flags);
        }
        self.annotate_for_stage(decl, notes);
        let is_varying =
            notes.flags.intersects(Flags::IN | Flags::OUT) || self.unit.blocks.contains_key(&self[decl].parent);
        if let Written::Block(block) = self.written(decl) {
            notes.block = Some((
                self.text(block.contents.name.name).split('<').next().unwrap_or_default().into(),
                block.transparent,
            ));
        } else if self.text(name.name).ends_with("IndicesEXT") && self.text(name.name).starts_with("gl_") {
            notes.flags |= Flags::INDICES;
        } else if self.text(name.name).starts_with("gl_") && is_varying && notes.storage_class.is_none() {
            notes.semantics = self.builtin_semantics(decl, name);
        } else if matches!(self[decl].kind, DeclKind::Variable(_)) && self[self[decl].parent].holds_members() {
            self.order_member(decl, notes);
        }
    }

    fn builtin_semantics(&mut self, decl: DeclId, name: Ident) -> Vec<Semantic> {
        let depths = [(Attr::DepthGreater, "SV_DepthGreaterEqual"), (Attr::DepthLess, "SV_DepthLessEqual")];
        if let Some((_, semantic)) = depths.into_iter().find(|it| self.has_attribute(decl, it.0)) {
            return vec![Semantic::parse(semantic, name.span)];
        }
        let builtin = self.listed(DeclId::root(GLSL_LIBRARY), name.name).first().copied();
        let semantics = builtin.map(|it| self.annotations(it).semantics).unwrap_or_default();
        if semantics.is_empty() {
            self.unsupported(name.span, format!("declaring `{}`", self.text(name.name)));
        }
        semantics.into_iter().map(|semantic| Semantic { span: name.span, ..semantic }).collect()
    }
}
