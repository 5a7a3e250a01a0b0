//! GLSL's words, and the few of its declarations that are best rewritten as tokens before parsing.

use super::Context;
use super::lexer::{Kind, Token, lex};
use super::preprocessor::FileSettings;
use crate::diagnostics::Code;
use crate::lang::words::{self, Dialects, Form};
use crate::lang::{Flags, Stage};
use crate::source::Span;

/// Slang's other keywords are plain names in GLSL.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    let is_qualifier = words::find(Form::Keyword, word).is_some_and(|row| row.dialects != Dialects::NotGlsl);
    is_qualifier || matches!(
        word,
        "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "break" | "continue" | "return" | "discard"
            | "struct" | "layout"
    )
}

#[rustfmt::skip]
pub fn has_extension(name: &str) -> bool {
    let (vendor, rest) = name.strip_prefix("GL_").and_then(|it| it.split_once('_')).unwrap_or_default();
    let known: &[_] = match vendor {
        "ARB" => &[
            "separate_shader_objects", "shading_language_420pack", "shading_language_include", "shading_language_packing",
            "sparse_texture2", "sparse_texture_clamp", "explicit_attrib_location", "explicit_uniform_location", "gpu_shader5",
            "gpu_shader_fp64", "gpu_shader_int64", "shader_draw_parameters", "shader_ballot", "shader_group_vote", "shader_clock",
            "shader_stencil_export", "shader_image_load_store", "shader_image_size", "shader_storage_buffer_object",
            "shader_bit_encoding", "shader_viewport_layer_array", "compute_shader", "conservative_depth", "cull_distance",
            "derivative_control", "texture_cube_map_array", "texture_gather", "texture_query_levels", "texture_query_lod",
            "texture_rectangle", "uniform_buffer_object", "arrays_of_arrays", "sample_shading",
            "shader_texture_lod", "draw_buffers", "draw_instanced", "texture_multisample",
        ],
        "EXT" => &[
            "buffer_reference", "buffer_reference_uvec2", "control_flow_attributes", "debug_printf", "demote_to_helper_invocation",
            "device_group", "expect_assume", "fragment_invocation_density", "fragment_shader_barycentric", "fragment_shading_rate",
            "integer_dot_product", "multiview", "nonuniform_qualifier", "ray_query", "ray_tracing", "ray_tracing_position_fetch",
            "samplerless_texture_functions", "scalar_block_layout", "shader_16bit_storage", "shader_8bit_storage",
            "shader_atomic_float", "shader_atomic_float2", "shader_atomic_int64", "shader_image_int64", "shader_image_load_formatted",
            "shader_io_blocks", "shader_quad_control", "shader_realtime_clock", "terminate_invocation", "texture_shadow_lod",
            "texture_array", "gpu_shader4",
        ],
        "GOOGLE" => &["include_directive", "cpp_style_line_directive"],
        "KHR" => &[
            "memory_scope_semantics", "vulkan_glsl", "shader_subgroup_basic", "shader_subgroup_vote", "shader_subgroup_arithmetic",
            "shader_subgroup_ballot", "shader_subgroup_shuffle", "shader_subgroup_shuffle_relative", "shader_subgroup_clustered",
            "shader_subgroup_quad", "shader_subgroup_rotate",
        ],
        "NV" => &["shader_sm_builtins", "shader_subgroup_partitioned", "conservative_raster_underestimation"],
        "AMD" => &["shader_trinary_minmax"],
        "OES" => &["standard_derivatives", "sample_variables", "shader_io_blocks"],
        "OVR" => &["multiview", "multiview2"],
        _ => &[],
    };
    let sized = |family, types: &[&str]| name.strip_prefix(family).is_some_and(|ty| types.contains(&ty));
    known.contains(&rest)
        || sized("GL_EXT_shader_explicit_arithmetic_types", &["", "_int8", "_int16", "_int32", "_int64", "_float16", "_float32", "_float64"])
        || sized("GL_EXT_shader_subgroup_extended_types", &["_int8", "_int16", "_int64", "_float16"])
}

struct Rewriter<'r, 'a> {
    context: &'r mut Context<'a>,
    tokens: Vec<Token>,
    is_fragment: bool,
}

/// `stage` is the file's, if its name or a flag tells it.
pub fn rewrite(
    context: &mut Context<'_>,
    tokens: Vec<Token>,
    settings: &mut FileSettings,
    stage: Option<Stage>,
) -> Vec<Token> {
    let mut rewriter = Rewriter { context, tokens, is_fragment: stage == Some(Stage::Fragment) };
    rewriter.drop_statements(settings);
    rewriter.specialize_group_size();
    for at in rewriter.uses("varying") {
        rewriter.tokens[at].text = rewriter.context.names.intern(if rewriter.is_fragment { "in" } else { "out" });
    }
    rewriter.rename_old_functions();
    let direction = if rewriter.is_fragment { "in" } else { "out" };
    rewriter.size_array(direction, "float", "gl_ClipDistance");
    rewriter.size_array(direction, "float", "gl_CullDistance");
    rewriter.size_array("out", "vec4", "gl_FragData");

    // The library has these as outputs.
    for name in ["gl_Layer", "gl_ViewportIndex"].into_iter().filter(|_| stage == Some(Stage::Fragment)) {
        if let Some(&first) = rewriter.uses(name).first().filter(|&&at| rewriter.text(at.wrapping_sub(1)) != "int") {
            rewriter.declare(&format!("in int {name};"), first);
        }
    }
    rewriter.tokens
}

impl Rewriter<'_, '_> {
    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.spelling(&self.context.names))
    }

    fn uses(&mut self, word: &str) -> Vec<usize> {
        let Some(name) = self.context.names.find(word) else { return Vec::new() };
        (0..self.tokens.len()).filter(|&at| self.tokens[at].text == name).collect()
    }

    /// Messages about the new tokens point at the one at `blamed`.
    fn lex(&mut self, text: &str, blamed: usize) -> Vec<Token> {
        let (mut added, span) = (Vec::new(), self.tokens[blamed].span);
        lex(text, 0, &self.context.names, &mut added);
        added.into_iter().map(|token| Token { span, ..token }).collect()
    }

    /// At the end, since the order of declarations doesn't matter to the checker.
    fn declare(&mut self, text: &str, blamed: usize) {
        let added = self.lex(text, blamed);
        self.tokens.extend(added);
    }

    /// Default precisions, `invariant name;`, `precise name;`, and a buffer reference's declaration ahead of its definition.
    fn drop_statements(&mut self, settings: &mut FileSettings) {
        for word in ["precision", "invariant", "precise", "buffer"] {
            for at in self.uses(word).into_iter().rev() {
                let end = (at + 1..self.tokens.len())
                    .find(|&next| !matches!(self.tokens[next].kind, Kind::Name | Kind::Comma));
                let Some(end) = end.filter(|&end| self.tokens[end].kind == Kind::Semicolon && end > at + 1) else {
                    continue;
                };
                let is_list = (at + 2..end).step_by(2).all(|next| self.tokens[next].kind == Kind::Comma);
                let start = match word {
                    "precision" => at,
                    "invariant" | "precise" if is_list => at,
                    "buffer" if end == at + 2 && self.tokens[at + 1].kind == Kind::Name => {
                        (0..at).rfind(|&it| matches!(self.text(it), ";" | "}")).map_or(0, |it| it + 1)
                    }
                    _ => continue,
                };
                let dropped = self.tokens.drain(start..=end);
                let flags = words::find(Form::Keyword, word).map_or(Flags::empty(), |row| row.flags - Flags::BUFFER);
                settings.requalified.extend(dropped.filter(|it| it.kind == Kind::Name).map(|name| (name.text, flags)));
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

    /// Unless it is declared with a size, the array is as long as its greatest index needs.
    fn size_array(&mut self, direction: &str, element: &str, name: &str) {
        let (declared, used): (Vec<_>, Vec<_>) =
            self.uses(name).into_iter().partition(|&at| self.text(at.wrapping_sub(1)) == element);
        if declared.is_empty() && used.is_empty() || declared.iter().any(|&at| self.text(at + 2) != "]") {
            return;
        }
        let mut length = 1;
        for &at in &used {
            match self.text(at + 2).parse::<u8>() {
                Ok(index) if self.text(at + 3) == "]" => length = length.max(u32::from(index) + 1),
                _ => {
                    let (message, span): (_, Span) =
                        (format!("`{name}` has no size, so its index must be a number"), self.tokens[at].span);
                    self.context
                        .reports
                        .add(Code::Constant, span, message)
                        .note(format!("declare it, as in `{direction} {element} {name}[2];`"));
                }
            }
        }
        match declared.first() {
            Some(&at) => {
                let length = self.lex(&length.to_string(), at);
                self.tokens.splice(at + 2..at + 2, length);
            }
            None => self.declare(&format!("{direction} {element} {name}[{length}];"), used[0]),
        }
    }
}
