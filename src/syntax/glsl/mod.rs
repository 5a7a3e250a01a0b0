//! GLSL's words, and the few of its declarations that are best rewritten as tokens before parsing.

mod extensions;
mod intrinsics;
mod stages;

pub use extensions::has_extension;

use rustc_hash::FxHashMap;

use super::Context;
use super::lexer::{Kind, Token};
use super::preprocessor::{DefaultPrecision, FileSettings};
use super::rewriter::Rewriter;
use crate::diagnostics::Code;
use crate::lang::Language;
use crate::lang::words::{self, Form};

/// Slang's other keywords are plain names in GLSL.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    let is_qualifier = words::find(Form::Keyword, word).is_some_and(|row| row.dialects.include(Language::Glsl));
    is_qualifier || matches!(
        word,
        "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "break" | "continue" | "return" | "discard"
            | "struct" | "layout"
    )
}

pub fn rewrite(context: &mut Context<'_>, tokens: Vec<Token>, settings: &mut FileSettings) -> Vec<Token> {
    if settings.lacks_extension {
        return Vec::new();
    }
    let mut rewriter = Rewriter { context, tokens };
    rewriter.refuse_opengl_features();
    rewriter.drop_statements(settings);
    rewriter.specialize_group_size();
    rewriter.rename_old_functions();
    rewriter.rename_forerunners();
    rewriter.size_arrays_by_use();
    rewriter.hoist_loop_conditions();
    rewriter.lead_with_function_attributes();
    rewriter.spell_intrinsics_as_attributes();
    rewriter.declare_stage_variables(settings.stage);
    rewriter.tokens
}

impl Rewriter<'_, '_> {
    /// Nothing more is said of a file that has one.
    fn refuse_opengl_features(&mut self) {
        let features = [
            (
                "subroutine",
                "subroutines",
                "pass the choice as a uniform or a specialisation constant, and `switch` on it",
            ),
            ("atomic_uint", "atomic counters", "keep a `uint` in a `buffer` block, and use `atomicAdd`"),
        ];
        for (word, feature, advice) in features {
            if let Some(&at) = self.uses(word).first() {
                self.context
                    .reports
                    .add(Code::Unsupported, self.tokens[at].span, format!("Vulkan has no {feature}"))
                    .note(advice);
                self.tokens.clear();
            }
        }
    }

    /// `void main() [[maximally_reconverges]] {`.
    fn lead_with_function_attributes(&mut self) {
        for at in [self.uses("maximally_reconverges"), self.uses("subgroup_uniform_control_flow")].concat() {
            let Some(open) =
                (0..at).rfind(|&it| self.tokens[it].kind == Kind::OpenBracket).and_then(|it| it.checked_sub(1))
            else {
                continue;
            };
            if self.text(open.wrapping_sub(1)) == ")"
                && let Some(close) = self.partner(open)
            {
                let start = self.statement_start(open);
                self.tokens[start..=close].rotate_right(close + 1 - open);
            }
        }
    }

    fn default_precision(&self, at: usize) -> DefaultPrecision {
        DefaultPrecision {
            start: self.tokens[at].span,
            end: self.block_end(at).map(|end| self.tokens[end].span),
            ty: self.tokens[at + 2].text,
            is_relaxed: self.text(at + 1) != "highp",
        }
    }

    /// Default precisions, and a buffer reference's declaration ahead of its definition.
    fn drop_statements(&mut self, settings: &mut FileSettings) {
        // It only says that the culling flags are used, which the flags show themselves.
        for at in self.uses("primitive_culling").into_iter().rev() {
            if self.text(at.wrapping_sub(2)) == "layout" && self.text(at + 2) == ";" {
                self.tokens.drain(at - 2..=at + 2);
            }
        }
        for word in ["precision", "buffer"] {
            for at in self.uses(word).into_iter().rev() {
                let end = (at + 1..self.tokens.len())
                    .find(|&next| !matches!(self.tokens[next].kind, Kind::Name | Kind::Comma));
                let Some(end) = end.filter(|&end| self.tokens[end].kind == Kind::Semicolon && end > at + 1) else {
                    continue;
                };
                let start = match word {
                    "precision" => {
                        settings.precisions.insert(0, self.default_precision(at));
                        at
                    }
                    "buffer" if end == at + 2 && self.tokens[at + 1].kind == Kind::Name => self.statement_start(at),
                    _ => continue,
                };
                self.tokens.drain(start..=end);
            }
        }
    }

    /// `texture2DLod(…)` and its kin, unless the shader defines them itself.
    fn rename_old_functions(&mut self) {
        for shape in ["1D", "2D", "3D", "Cube", "2DArray", "2DRect"] {
            for form in ["", "Lod", "Proj", "ProjLod"] {
                let mut calls = self.uses(&format!("texture{shape}{form}"));
                calls.retain(|&at| self.text(at + 1) == "(");
                if calls.iter().all(|&at| self.text(at.wrapping_sub(1)) != "vec4") {
                    calls
                        .into_iter()
                        .for_each(|at| self.tokens[at].text = self.context.names.intern(&format!("texture{form}")));
                }
            }
        }
    }

    /// Vendors' words that mean what the later extension's do.
    fn rename_forerunners(&mut self) {
        for word in ["pervertex", "gl_BaryCoord", "gl_BaryCoordNoPersp"] {
            self.rename(&format!("{word}NV"), &format!("{word}EXT"));
        }
    }

    /// `float weights[];` is as long as its greatest index needs, if all are numbers. A buffer's last member stays open.
    fn size_arrays_by_use(&mut self) {
        use Kind::*;
        let is_open = |&at: &usize| {
            self.kind(at + 1) == OpenBracket
                && [at - 1, at, at + 2, at + 3].map(|it| self.kind(it)) == [Name, Name, CloseBracket, Semicolon]
                && self.kind(at + 4) != CloseBrace
                && !self.text(at).starts_with("gl_")
                && (self.statement_start(at)..at).all(|it| !matches!(self.text(it), "in" | "out" | "descriptor_heap"))
        };
        let declared: Vec<_> = (1..self.tokens.len()).filter(is_open).collect();
        if declared.is_empty() {
            return;
        }
        // For each name, its greatest index so far, or `None` once it is used otherwise.
        let mut greatest: FxHashMap<_, _> = declared.iter().map(|&at| (self.tokens[at].text, Some(-1))).collect();
        for at in (0..self.tokens.len()).filter(|at| declared.binary_search(at).is_err()) {
            if let Some(known) = greatest.get_mut(&self.tokens[at].text) {
                let is_index = self.kind(at + 1) == OpenBracket && self.kind(at + 3) == CloseBracket;
                let index = self.text(at + 2).parse::<u16>().ok().filter(|_| is_index);
                *known = known.zip(index).map(|(known, index)| i32::from(index).max(known));
            }
        }
        for at in declared.into_iter().rev() {
            if let Some(index @ 0..) = greatest[&self.tokens[at].text] {
                self.tokens.splice(at + 2..at + 2, self.lex(&(index + 1).to_string(), at));
            }
        }
    }

    /// The tokens after `name =` in a layout, as text.
    fn qualifier(&mut self, name: &str) -> Option<(usize, String)> {
        let at = self.uses(name).into_iter().find(|&at| self.text(at + 1) == "=")?;
        let mut depth = 0;
        let is_inside = |&next: &usize| {
            depth += i32::from(self.text(next) == "(") - i32::from(self.text(next) == ")");
            depth > 0 || depth == 0 && self.text(next) != ","
        };
        let words = (at + 2..self.tokens.len())
            .take_while(is_inside)
            .map(|next| (self.tokens[next].after_space, self.text(next)));
        Some((at, words.flat_map(|(spaced, word)| [if spaced { " " } else { "" }, word]).collect()))
    }

    /// Declares `gl_WorkGroupSize` as a constant, and a specialisation constant for each `local_size_x_id`.
    fn specialize_group_size(&mut self) {
        let sizes = ["x", "y", "z"].map(|axis| {
            let size = self.qualifier(&format!("local_size_{axis}")).map_or("1".into(), |it| it.1);
            let Some((at, id)) = self.qualifier(&format!("local_size_{axis}_id")) else { return size };
            let name = format!("__local_size_{axis}");
            self.declare(
                &format!(
                    "layout(constant_id = {id}) const uint {name} = {size}; layout(local_size_{axis} = {name}) in;"
                ),
                at,
            );
            name
        });
        if let Some(&first) = self.uses("gl_WorkGroupSize").first() {
            self.declare(&format!("const uvec3 gl_WorkGroupSize = uvec3({});", sizes.join(", ")), first);
        }
    }
}
