//! Semantic tokens and inlay hints.

use lsp_types::{InlayHintKind, Position, Range, SemanticToken, SemanticTokens, SemanticTokensLegend};
use serde_json::{Value as Json, json};

use super::convert::position_of;
use super::requests::Cursor;
use crate::editor::{Hint, HintKind, Shade};

/// The protocol has no type for inactive code, and editors dim comments.
const TOKEN_TYPES: [(Shade, &str); 13] = [
    (Shade::Namespace, "namespace"),
    (Shade::Type, "type"),
    (Shade::Interface, "interface"),
    (Shade::Enum, "enum"),
    (Shade::Case, "enumMember"),
    (Shade::TypeParameter, "typeParameter"),
    (Shade::Function, "function"),
    (Shade::Method, "method"),
    (Shade::Property, "property"),
    (Shade::Variable, "variable"),
    (Shade::Parameter, "parameter"),
    (Shade::Macro, "macro"),
    (Shade::Inactive, "comment"),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TOKEN_TYPES.map(|(_, name)| name.into()).into(), token_modifiers: Vec::new() }
}

impl Cursor<'_> {
    pub fn tokens(&self) -> Option<SemanticTokens> {
        let mut last = Position::default();
        let mut data = Vec::new();
        for highlight in self.subject().ask(|it| Some(it.highlights()))? {
            let Range { start, end } = self.range(highlight.range);
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character - if start.line == last.line { last.character } else { 0 },
                length: end.character - start.character,
                token_type: TOKEN_TYPES.iter().position(|&(shade, _)| shade == highlight.shade)? as u32,
                token_modifiers_bitset: 0,
            });
            last = start;
        }
        Some(SemanticTokens { result_id: None, data })
    }

    pub fn hints(&self, range: Range) -> Option<Vec<Json>> {
        let placements = self.workspace.placements(&self.root);
        let convert = |Hint { offset, kind, text }| {
            let position = Some(position_of(&self.file, offset)).filter(|it| (range.start..=range.end).contains(it))?;
            Some(match kind {
                HintKind::Parameter => {
                    json!({ "position": position, "label": text, "kind": InlayHintKind::PARAMETER, "paddingRight": true })
                }
                HintKind::Type => json!({ "position": position, "label": text, "kind": InlayHintKind::TYPE }),
                HintKind::Placement => json!({ "position": position, "label": text, "paddingLeft": true }),
            })
        };
        Some(self.subject().ask(|it| Some(it.hints(placements)))?.into_iter().filter_map(convert).collect())
    }
}
