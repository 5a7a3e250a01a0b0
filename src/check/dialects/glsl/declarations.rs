//! GLSL's blocks, buffer references, and `gl_` variables that a shader declares again.

use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind, GLSL_ROOT, USER_ROOT};
use crate::check::items::modifiers::flags_of;
use crate::hir::types::{Type, TypeId};
use crate::lang::words::Places;
use crate::lang::{Annotations, Flags, Semantic};
use crate::source::{Ident, Span};
use crate::syntax::ast::{self, ExprKind, ItemKind, Modifiers};
use crate::syntax::modules::ModuleId;

const RULES: [(&str, &str); 3] =
    [("std140", "Std140DataLayout"), ("std430", "Std430DataLayout"), ("scalar", "ScalarDataLayout")];

impl<'a> Checker<'a> {
    /// Declares a block that is no resource or varying of its own, and says whether this was one.
    pub fn declare_glsl_block(
        &mut self,
        module: ModuleId,
        modifiers: Modifiers<'a>,
        block: &'a ast::Block<'a>,
    ) -> bool {
        let (contents, arena) = (block.contents, self.cx.arena);
        if self.text(contents.name.name).starts_with("gl_") {
            if !block.transparent {
                self.unsupported(contents.name.span, "a `gl_` block with a name");
            }
            for member in contents.members.unwrap_or_default() {
                self.declare(
                    USER_ROOT,
                    module,
                    self.slice(&[modifiers, member.modifiers].concat()),
                    &member.kind,
                    member.span,
                );
            }
            return true;
        }
        let words: Vec<_> =
            self.layout_qualifiers(modifiers).iter().map(|it| self.text(it.0.name).to_owned()).collect();
        if !words.iter().any(|word| word == "buffer_reference") {
            return false;
        }
        // The block's name becomes an alias for a pointer to it.
        let span = contents.name.span;
        let visible = self.text(contents.name.name).split('<').next().unwrap_or_default().to_owned();
        let rule = RULES.into_iter().rfind(|rule| words.iter().any(|word| word == rule.0)).unwrap_or(RULES[1]).1;
        let [visible, pointer, rule] = [&visible, "LayoutPtr", rule].map(|text| self.cx.names.intern(text));
        let [pointer, pointee, rule] = [pointer, contents.name.name, rule]
            .map(|name| &*arena.alloc(ast::Expr { kind: ExprKind::Name(name), span }));
        let target = arena.alloc(ast::Expr { kind: ExprKind::Generic(pointer, self.slice(&[pointee, rule])), span });
        let alias = arena.alloc(ast::Aggregate {
            name: Ident { name: visible, span },
            members: None,
            target: Some(target),
            ..*contents
        });
        let holder = DeclId(self.decls.len() as u32);
        for item in [ItemKind::Struct(contents), ItemKind::Alias(alias)] {
            self.declare(USER_ROOT, module, &[], arena.alloc(item), span);
        }
        // No variable stands for the block, so its members carry its qualifiers.
        let memory = flags_of(modifiers, &self.cx.names) & Flags::MEMORY;
        for member in self[holder].children.clone() {
            self.decls[member.index()].flags |= memory;
        }
        self.memos.unchecked_modifiers.push((holder, modifiers, Places::BLOCK));
        if !block.transparent || words.iter().any(|word| word == "row_major") {
            self.unsupported(span, "a buffer reference with an instance's name or with `row_major`");
        }
        true
    }

    /// The words in a block's `layout(…)`, after those of any earlier `layout(…) uniform;` or `buffer;`.
    fn block_qualifiers(&self, block: DeclId) -> Vec<&str> {
        let kind = self[block].flags & (Flags::UNIFORM | Flags::BUFFER);
        let is_default = |&it: &DeclId| {
            it < block
                && matches!(self[it].kind, DeclKind::Qualifiers)
                && self[it].module == self[block].module
                && self[it].flags.intersects(kind)
        };
        let decls = self[USER_ROOT].children.iter().copied().filter(is_default).chain([block]);
        decls.flat_map(|it| self.layout_qualifiers(self[it].modifiers)).map(|it| self.text(it.0.name)).collect()
    }

    pub fn block_rule(&mut self, block: DeclId) -> TypeId {
        let named = self
            .block_qualifiers(block)
            .into_iter()
            .rev()
            .find_map(|word| RULES.into_iter().find(|rule| rule.0 == word));
        self.library_type(named.map_or("DefaultDataLayout", |rule| rule.1), &[])
    }

    /// Adds what a declaration gets from elsewhere: from its block, from the library, or from `invariant name;`.
    pub fn annotate_glsl(&mut self, decl: DeclId, notes: &mut Annotations) {
        let name = self[decl].name;
        for settings in self.modules.iter().map(|module| &module.settings) {
            notes.flags.extend(settings.requalified.iter().filter(|it| it.0 == name.name).map(|it| it.1));
            if settings.invariant_outputs && notes.flags.contains(Flags::OUT) {
                notes.flags |= Flags::INVARIANT;
            }
        }
        if !self.dialect_of(decl).is_glsl {
            return;
        }
        if let DeclKind::Block(block) = self[decl].kind {
            notes.block = Some((
                self.text(block.contents.name.name).split('<').next().unwrap_or_default().into(),
                block.transparent,
            ));
        } else if self.text(name.name).starts_with("gl_") && notes.flags.intersects(Flags::IN | Flags::OUT) {
            notes.semantics = self.builtin_semantics(decl, name);
        } else if let DeclKind::Struct(contents) = self[self[decl].parent].kind {
            let holds = |&it: &DeclId| matches!(self[it].kind, DeclKind::Block(block) if std::ptr::eq(block.contents, contents));
            let block = self[USER_ROOT].children.iter().copied().find(holds);
            let order =
                block.and_then(|it| self.block_qualifiers(it).into_iter().rfind(|word| word.ends_with("_major")));
            if order == Some("row_major") && !notes.flags.intersects(Flags::MATRIX_ORDER) {
                notes.flags |= Flags::COLUMN_MAJOR;
            }
            let ty = self.declared_type(decl);
            if notes.flags.contains(Flags::COLUMN_MAJOR) && self.has_matrix_in_struct(ty, false, name.span) {
                self.unsupported(name.span, "`row_major` on a struct that holds matrices");
            }
        }
    }

    fn has_matrix_in_struct(&mut self, ty: TypeId, is_inside: bool, span: Span) -> bool {
        match (self.types.get(ty), self.as_struct(ty)) {
            (Type::Array(element, _), _) => self.has_matrix_in_struct(element, is_inside, span),
            (_, Some(holder)) => {
                let any = |this: &mut Self| {
                    this.fields(holder.decl).iter().any(|it| this.has_matrix_in_struct(it.ty, true, span))
                };
                self.nested(span, any).unwrap_or(false)
            }
            (shape, _) => is_inside && matches!(shape, Type::Matrix(..)),
        }
    }

    fn builtin_semantics(&mut self, decl: DeclId, name: Ident) -> Vec<Semantic> {
        let depths = [("depth_greater", "SV_DepthGreaterEqual"), ("depth_less", "SV_DepthLessEqual")];
        let words = self.layout_qualifiers(self[decl].modifiers);
        if let Some((_, semantic)) =
            depths.into_iter().find(|it| words.iter().any(|word| self.text(word.0.name) == it.0))
        {
            return vec![Semantic::parse(semantic, name.span)];
        }
        let mut found = Default::default();
        self.within(decl, |this| this.lookup_in(GLSL_ROOT, name.name, 0, &mut found));
        let semantics = found.first().map(|it| self.annotations(it.target.decl).semantics).unwrap_or_default();
        if semantics.is_empty() {
            self.unsupported(name.span, format!("declaring `{}`", self.text(name.name)));
        }
        semantics.into_iter().map(|semantic| Semantic { span: name.span, ..semantic }).collect()
    }
}
