//! The qualifiers of `GL_EXT_spirv_intrinsics` become the attributes that HLSL has for the same.

use std::ops::Range;

use crate::diagnostics::Report;
use crate::syntax::lexer::Token;
use crate::syntax::rewriter::Rewriter;

const QUALIFIERS: [(&str, &str); 7] = [
    ("spirv_instruction", "vk::ext_instruction"),
    ("spirv_execution_mode", "vk::spvexecutionmode"),
    ("spirv_decorate", "vk::ext_decorate"),
    ("spirv_storage_class", "vk::ext_storage_class"),
    ("spirv_by_reference", "vk::ext_reference"),
    ("spirv_literal", "vk::ext_literal"),
    ("spirv_decorate_id", "vk::ext_decorate_id"),
];

impl Rewriter<'_, '_> {
    pub(super) fn spell_intrinsics_as_attributes(&mut self) {
        for word in ["spirv_type", "spirv_execution_mode_id", "spirv_decorate_string"] {
            if let Some(&at) = self.uses(word).first() {
                self.context.reports.push(Report::unsupported(self.tokens[at].span, format!("`{word}`")));
                return self.tokens.clear();
            }
        }
        for (word, attribute) in QUALIFIERS {
            for at in self.uses(word).into_iter().rev() {
                let close = self.partner(at + 1).filter(|_| self.text(at + 1) == "(");
                let attributes = self.attributes_for(attribute, at, close.map_or(at..at, |close| at + 2..close));
                self.tokens.splice(at..=close.unwrap_or(at), attributes);
            }
        }
    }

    fn attributes_for(&self, name: &str, at: usize, list: Range<usize>) -> Vec<Token> {
        let mut attributes = Vec::new();
        let mut arguments = Vec::new();
        for item in self.items(list) {
            let key = if self.text(item.start + 1) == "=" { self.text(item.start) } else { "" };
            let value = item.end.min(item.start + 2)..item.end;
            match key {
                "extensions" | "capabilities" if value.len() >= 2 => {
                    let need = if key == "extensions" { "vk::ext_extension" } else { "vk::ext_capability" };
                    for one in self.items(value.start + 1..value.end - 1) {
                        attributes.extend(self.attribute(need, at, &[one]));
                    }
                }
                "id" => arguments.insert(0, value),
                "set" => arguments.push(value),
                _ => arguments.push(item),
            }
        }
        attributes.extend(self.attribute(name, at, &arguments));
        attributes
    }

    fn attribute(&self, name: &str, at: usize, arguments: &[Range<usize>]) -> Vec<Token> {
        let arguments: Vec<_> = arguments.iter().map(|it| &self.tokens[it.clone()]).collect();
        let comma = self.lex(",", at)[0];
        [self.lex(&format!("[{name}("), at), arguments.join(&comma), self.lex(")]", at)].concat()
    }
}
