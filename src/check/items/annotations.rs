//! Gathers a variable's annotations from its attributes, semantics and qualifiers.

use super::declare::{DeclId, DeclKind};
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::lang::{Annotations, Flags, Register, Semantic, formats};
use crate::source::{Ident, Span};
use crate::syntax::ast::{self, ExprKind, Modifier};

impl<'a> Checker<'a> {
    pub fn annotations(&mut self, decl: DeclId) -> Annotations {
        let mut notes = Annotations { flags: self[decl].flags, ..Default::default() };
        let semantics = match self[decl].kind {
            DeclKind::Variable(variable) => variable.semantics,
            DeclKind::Block(block) => block.instance.semantics,
            DeclKind::Function(function) => function.semantics,
            _ => &[],
        };
        self.within(decl, |this| {
            for &modifier in this[decl].modifiers {
                if let Modifier::Attribute(name, arguments) = modifier {
                    this.apply_attribute(&mut notes, name, arguments);
                }
            }
            for (key, value) in this.layout_qualifiers(this[decl].modifiers) {
                this.apply_qualifier(&mut notes, key, value);
            }
            semantics.iter().for_each(|&semantic| this.apply_semantic(&mut notes, semantic));
        });
        if let DeclKind::Variable(&ast::Variable { ty: Some(ty), .. }) = self[decl].kind
            && !notes.flags.intersects(Flags::MATRIX_ORDER)
        {
            notes.flags |= self.written_matrix_order(decl, ty, 0);
        }
        self.annotate_glsl(decl, &mut notes);
        if !notes.flags.intersects(Flags::MATRIX_ORDER) {
            notes.flags |= self.default_matrix_order(decl);
        }
        notes
    }

    /// What the last `#pragma pack_matrix` before the declaration says, or else its language.
    fn default_matrix_order(&self, decl: DeclId) -> Flags {
        let pragmas = &self.modules[self[decl].module.index()].settings.matrix_orders;
        let last = pragmas.iter().rfind(|(pragma, _)| self.cx.sources.comes_before(*pragma, self[decl].name.span));
        last.map_or(self.dialect_of(decl).matrix_order, |&(_, order)| order)
    }

    /// The order that a type's spelling gives its matrices, as in `ConstantBuffer<row_major float4x4>` or a typedef.
    fn written_matrix_order(&mut self, scope: DeclId, ty: ast::ExprRef<'a>, depth: usize) -> Flags {
        let (scope, inner, own) = match ty.kind {
            _ if depth > 16 => return Flags::empty(),
            ExprKind::ModifiedType(modifiers, inner) => {
                (scope, inner, super::modifiers::flags_of(modifiers, &self.cx.names) & Flags::MATRIX_ORDER)
            }
            ExprKind::Index(inner, _) | ExprKind::Generic(_, &[inner, ..]) => (scope, inner, Flags::empty()),
            ExprKind::Name(name) if self.aliases.contains(&name) => {
                let alias = self.within(scope, |this| this.lookup(scope, name)).first().map(|found| found.target.decl);
                let Some((alias, DeclKind::Alias(&ast::Aggregate { target: Some(inner), .. }))) =
                    alias.map(|it| (it, self[it].kind))
                else {
                    return Flags::empty();
                };
                (alias, inner, Flags::empty())
            }
            _ => return Flags::empty(),
        };
        if own.is_empty() { self.written_matrix_order(scope, inner, depth + 1) } else { own }
    }

    pub fn unsigned_of(&mut self, expr: ast::ExprRef<'a>) -> Option<u32> {
        let value = self.integer_of(expr)?;
        let fits = u32::try_from(value).ok().filter(|&value| value < crate::limits::ANNOTATION);
        if fits.is_none() {
            self.error(Code::Attribute, expr.span, format!("{value} is out of range here"));
        }
        fits
    }

    fn apply_attribute(&mut self, notes: &mut Annotations, name: Ident, arguments: ast::Exprs<'a>) {
        let word = self.text(name.name).to_ascii_lowercase();
        let mut number = |index: usize| arguments.get(index).and_then(|argument| self.unsigned_of(argument));
        match word.as_str() {
            "vk_binding" | "gl_binding" => {
                (notes.binding, notes.set, notes.bound_at) = (number(0), number(1), name.span)
            }
            "vk_location" => notes.location = number(0),
            "vk_index" => notes.index = number(0),
            "vk_offset" => notes.offset = number(0),
            "vk_input_attachment_index" => notes.attachment = number(0),
            "vk_constant_id" => notes.constant_id = number(0),
            "vk_push_constant" | "push_constant" => notes.push_constant = true,
            "vk_shader_record" | "shader_record" => notes.shader_record = true,
            "format" | "vk_image_format" => {
                notes.format = arguments
                    .first()
                    .and_then(|it| if let ExprKind::String(text) = it.kind { formats::from_name(text) } else { None });
                if notes.format.is_none() {
                    self.error(Code::Attribute, name.span, "expected an image format, such as \"rgba8\" or \"r32f\"");
                }
            }
            _ => {}
        }
    }

    fn apply_qualifier(&mut self, notes: &mut Annotations, key: Ident, value: Option<ast::ExprRef<'a>>) {
        let (word, number) = (self.text(key.name).to_owned(), value.and_then(|value| self.unsigned_of(value)));
        match word.as_str() {
            "binding" => notes.binding = number,
            "set" => notes.set = number,
            "location" => notes.location = number,
            "index" => notes.index = number,
            "component" => notes.component = number,
            "offset" => notes.offset = number,
            "input_attachment_index" => notes.attachment = number,
            "constant_id" => notes.constant_id = number,
            "push_constant" => notes.push_constant = true,
            "shaderRecordEXT" | "shaderRecordNV" => notes.shader_record = true,
            // GLSL's columns are our rows.
            "row_major" => notes.flags |= Flags::COLUMN_MAJOR,
            "column_major" => notes.flags |= Flags::ROW_MAJOR,
            _ => notes.format = formats::from_name(&word).or(notes.format),
        }
    }

    fn apply_semantic(&mut self, notes: &mut Annotations, semantic: ast::Semantic<'a>) {
        match semantic {
            ast::Semantic::Name(name) => notes.semantics.push(Semantic::parse(self.text(name.name), name.span)),
            ast::Semantic::Called(name, arguments) => match self.text(name.name) {
                "register" => notes.register = notes.register.or(self.register(arguments, name.span)),
                "packoffset" => notes.offset = self.packed_offset(arguments, name.span),
                "read" | "write" => {
                    let stages = ["caller", "anyhit", "closesthit", "miss"];
                    if let Some(wrong) = arguments
                        .iter()
                        .find(|it| !matches!(it.kind, ExprKind::Name(stage) if stages.contains(&self.text(stage))))
                    {
                        self.error(Code::Attribute, wrong.span, "expected `caller`, `anyhit`, `closesthit` or `miss`");
                    }
                }
                other => drop(self.error(Code::Attribute, name.span, format!("`{other}` takes no arguments here"))),
            },
            ast::Semantic::BitWidth(_) => {}
        }
    }

    /// Splits `t3` or `space1`.
    fn numbered_name(&self, expr: ast::ExprRef<'a>) -> Option<(String, u32)> {
        let ExprKind::Name(name) = expr.kind else { return None };
        let semantic = Semantic::parse(self.text(name), expr.span);
        Some((semantic.name.to_lowercase(), semantic.index.filter(|&it| it < crate::limits::ANNOTATION)?))
    }

    fn register(&mut self, arguments: ast::Exprs<'a>, span: Span) -> Option<Register> {
        let parts: Option<Vec<_>> = arguments.iter().map(|argument| self.numbered_name(argument)).collect();
        let of_class = |name: &str, number, space| {
            let class = name.parse().ok().filter(|class| "btsucr".contains(*class))?;
            Some(Register { class: Some(class), number, space })
        };
        let register = match parts.as_deref() {
            Some([(space, set)]) if space == "space" => Some(Register { class: None, number: 0, space: *set }),
            Some([(name, number)]) => of_class(name, *number, 0),
            Some([(name, number), (space, set)]) if space == "space" => of_class(name, *number, *set),
            _ => None,
        };
        if register.is_none() {
            self.error(Code::Binding, span, "expected a register such as `t0`, and perhaps a space such as `space1`");
        }
        register
    }

    fn packed_offset(&mut self, arguments: ast::Exprs<'a>, span: Span) -> Option<u32> {
        let (row, component) = match *arguments {
            [&ast::Expr { kind: ExprKind::Member(row, component), .. }] => {
                (Some(row), ["x", "y", "z", "w"].iter().position(|&it| it == self.text(component.name)))
            }
            _ => (arguments.first().copied(), Some(0)),
        };
        let offset = row
            .and_then(|row| self.numbered_name(row))
            .filter(|(class, row)| class == "c" && *row < 1 << 26)
            .zip(component)
            .map(|((_, row), component)| 16 * row + 4 * component as u32);
        if offset.is_none() {
            self.error(Code::Attribute, span, "expected an offset such as `c1` or `c1.y`");
        }
        offset
    }
}
