//! Gathers a variable's annotations from its attributes, semantics and qualifiers.

use super::declare::Written;
use super::modifiers::WrittenAttribute;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{DeclId, DeclKind};
use crate::lang::words::{self, Attr};
use crate::lang::{Annotations, Flags, Register, Semantic, formats};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};

impl<'a> Checker<'_, 'a> {
    pub fn own_annotations(&mut self, decl: DeclId) -> Annotations {
        let semantics = match self.written(decl) {
            Written::Variable(variable) => variable.semantics,
            Written::Block(block) => block.instance.semantics,
            Written::Function(function) => function.semantics,
            _ => &[],
        };
        let mut notes = Annotations { flags: self[decl].flags, ..Default::default() };
        for attribute in self.written_attributes(decl) {
            self.apply_attribute(&mut notes, attribute);
        }
        semantics.iter().for_each(|&semantic| self.apply_semantic(decl, &mut notes, semantic));
        self.annotate_glsl(decl, &mut notes);
        self.annotate_hlsl(decl, &mut notes);
        if !self.dialect().has_precisions {
            notes.flags -= Flags::RELAXED;
        }
        if !notes.flags.intersects(Flags::MATRIX_ORDER) {
            notes.flags |= self.default_matrix_order(decl);
        }
        notes
    }

    /// What the last `#pragma pack_matrix` before the declaration says, or else its language.
    fn default_matrix_order(&self, decl: DeclId) -> Flags {
        let pragmas = &self.unit.syntax.settings.matrix_orders;
        let last = pragmas.iter().rfind(|(pragma, _)| self.cx.sources.comes_before(*pragma, self[decl].name.span));
        last.map_or(self.dialect_of(decl).matrix_order, |&(_, order)| order)
    }

    pub fn unsigned_of(&mut self, expr: ast::ExprRef<'a>) -> Option<u32> {
        let value = self.integer_of(expr)?;
        let fits = u32::try_from(value).ok().filter(|&value| value < crate::limits::ANNOTATION);
        if fits.is_none() {
            self.error(Code::Attribute, expr.span, format!("{value} is out of range here"));
        }
        fits
    }

    fn apply_attribute(&mut self, notes: &mut Annotations, attribute: WrittenAttribute<'a>) {
        let Some(meaning) = attribute.meaning else { return };
        let mut number = |index: usize| attribute.arguments.get(index).and_then(|argument| self.unsigned_of(argument));
        match meaning {
            Attr::Binding if attribute.form == words::Form::Layout => notes.binding = number(0),
            Attr::Binding => {
                notes.binding = number(0);
                notes.set = number(1);
                notes.bound_at = attribute.name.span;
            }
            Attr::Set => notes.set = number(0),
            Attr::Location => notes.location = number(0),
            Attr::Index => notes.index = number(0),
            Attr::Component => notes.component = number(0),
            Attr::Offset => notes.offset = number(0),
            Attr::Attachment => notes.attachment = number(0),
            Attr::Specialization => notes.constant_id = number(0).or(notes.constant_id),
            Attr::PushConstant => notes.push_constant = true,
            Attr::ShaderRecord => notes.shader_record = true,
            // GLSL's columns are our rows.
            Attr::RowMajor => notes.flags |= Flags::COLUMN_MAJOR,
            Attr::ColumnMajor => notes.flags |= Flags::ROW_MAJOR,
            Attr::Format => notes.format = self.format_of(attribute),
            Attr::CounterBinding => notes.counter_binding = number(0),
            Attr::CombinedSampler => notes.is_combined = true,
            _ => _ = self.apply_decoration(notes, attribute),
        }
    }

    fn format_of(&mut self, attribute: WrittenAttribute<'a>) -> Option<spirv::ImageFormat> {
        let format = match attribute.arguments.first().map(|it| it.kind) {
            Some(ExprKind::String(text)) => formats::from_name(text),
            _ => formats::from_name(self.text(attribute.name.name)),
        };
        if format.is_none() {
            self.error(Code::Attribute, attribute.name.span, "expected an image format, such as \"rgba8\" or \"r32f\"");
        }
        format
    }

    fn apply_semantic(&mut self, decl: DeclId, notes: &mut Annotations, semantic: ast::Semantic<'a>) {
        match semantic {
            ast::Semantic::Name(name) => notes.semantics.push(Semantic::parse(self.text(name.name), name.span)),
            ast::Semantic::Called(name, arguments) => match self.text(name.name) {
                "register" => notes.register = notes.register.or(self.register(decl, arguments, name.span)),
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

    fn register(&mut self, decl: DeclId, arguments: ast::Exprs<'a>, span: Span) -> Option<Register> {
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
            // A field's register has no effect, so slangc doesn't read it.
            let is_field = matches!(self[self[decl].parent].kind, DeclKind::Struct { .. });
            let code = if is_field { Code::UnknownAttribute } else { Code::Binding };
            self.error(code, span, "expected a register such as `t0`, and perhaps a space such as `space1`");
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
