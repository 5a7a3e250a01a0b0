//! `[[vk::builtin]]`, which takes the place of a semantic.

use crate::check::Checker;
use crate::diagnostics::{Code, Report};
use crate::hir::DeclId;
use crate::lang::words::Attr;
use crate::lang::{Annotations, Semantic};
use crate::syntax::ast::ExprKind;

const BUILTINS: [(&str, &str); 6] = [
    ("PointSize", "SV_PointSize"),
    ("HelperInvocation", "SV_vk::HelperInvocation"),
    ("BaseVertex", "SV_StartVertexLocation"),
    ("BaseInstance", "SV_StartInstanceLocation"),
    ("DrawIndex", "SV_DrawIndex"),
    ("DeviceIndex", "SV_DeviceIndex"),
];

impl Checker<'_, '_> {
    pub fn annotate_hlsl(&mut self, decl: DeclId, notes: &mut Annotations) {
        if !self.has_attribute(decl, Attr::NamedBuiltin) {
            return;
        }
        let written = self.find_attribute(self.modifiers(decl), Attr::NamedBuiltin).and_then(|it| it.arguments.first());
        let Some(written) = written else { return };
        match written.kind {
            ExprKind::String(name) if let Some(row) = BUILTINS.iter().find(|row| row.0 == name) => {
                notes.semantics = vec![Semantic::parse(row.1, written.span)];
            }
            ExprKind::String("ViewportMaskNV") => {
                _ = self.cx.reports.push(Report::unsupported(written.span, "this builtin"))
            }
            _ => {
                let names = BUILTINS.map(|row| format!("\"{}\"", row.0));
                self.error(Code::Attribute, written.span, format!("expected one of {}", names.join(", ")));
            }
        }
    }
}
