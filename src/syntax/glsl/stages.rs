//! The `gl_` variables that differ by stage or by how they are used. A file that names one without declaring it gets its
//! declaration, which hides the library's.

use crate::diagnostics::Code;
use crate::lang::Stage::{self, *};
use crate::syntax::lexer::Kind;
use crate::syntax::rewriter::Rewriter;

/// A variable, the stages that have it so, and its declaration. `{vertex}` stands for the members of a vertex.
#[rustfmt::skip]
const VARIABLES: &[(&str, &[Stage], &str)] = &[
    ("gl_in", &[Hull, Domain, Geometry], "in gl_PerVertex { {vertex} } gl_in[];"),
    ("gl_out", &[Hull], "out gl_PerVertex { {vertex} } gl_out[];"),
    ("gl_TessLevelOuter", &[Domain], "patch in float gl_TessLevelOuter[4];"),
    ("gl_TessLevelInner", &[Domain], "patch in float gl_TessLevelInner[2];"),
    ("gl_PrimitiveID", &[Geometry], "out int gl_PrimitiveID;"),
    ("gl_Layer", &[Fragment], "in int gl_Layer;"),
    ("gl_ViewportIndex", &[Fragment], "in int gl_ViewportIndex;"),
    ("gl_MeshVerticesEXT", &[Mesh], "out gl_MeshPerVertexEXT { {vertex} } gl_MeshVerticesEXT[];"),
    ("gl_MeshPrimitivesEXT", &[Mesh], "perprimitiveEXT out gl_MeshPerPrimitiveEXT { int gl_PrimitiveID; int gl_Layer; \
        int gl_ViewportIndex; bool gl_CullPrimitiveEXT; int gl_PrimitiveShadingRateEXT; } gl_MeshPrimitivesEXT[];"),
    ("gl_PrimitivePointIndicesEXT", &[Mesh], "out uint gl_PrimitivePointIndicesEXT[];"),
    ("gl_PrimitiveLineIndicesEXT", &[Mesh], "out uvec2 gl_PrimitiveLineIndicesEXT[];"),
    ("gl_PrimitiveTriangleIndicesEXT", &[Mesh], "out uvec3 gl_PrimitiveTriangleIndicesEXT[];"),
];

const VERTEX: &str = "vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[]; float gl_CullDistance[];";

impl Rewriter<'_, '_> {
    pub(super) fn declare_stage_variables(&mut self, stage: Option<Stage>) {
        let direction = if stage == Some(Fragment) { "in" } else { "out" };
        self.rename("varying", direction);
        if stage.is_some_and(Stage::traces_rays) {
            self.rename("gl_InstanceID", "__gl_HitInstanceID");
        }
        for &(name, _, declaration) in VARIABLES.iter().filter(|row| stage.is_some_and(|it| row.1.contains(&it))) {
            let uses = self.uses(name);
            let is_declared = |&at: &usize| {
                self.names_a_block(at)
                    || matches!(self.text(at.wrapping_sub(1)), "int" | "uint" | "float" | "uvec2" | "uvec3")
            };
            if !uses.is_empty() && !uses.iter().any(is_declared) {
                self.declare(&declaration.replace("{vertex}", VERTEX), uses[0]);
            }
        }
        self.size_array(direction, "float", "gl_ClipDistance");
        self.size_array(direction, "float", "gl_CullDistance");
        self.size_array("out", "vec4", "gl_FragData");
        for name in ["gl_SampleMask", "gl_SampleMaskIn"] {
            if let Some(at) = self.uses(name).into_iter().find(|&at| self.text(at + 2) == "]") {
                self.tokens.splice(at + 2..at + 2, self.lex("1", at));
            }
        }
    }

    /// As in `} gl_out[];`. A `}` may also end the statement before a use.
    fn names_a_block(&self, name: usize) -> bool {
        self.text(name.wrapping_sub(1)) == "}"
            && self.partner(name + 1).is_some_and(|close| self.text(close + 1) == ";")
    }

    /// Whether the name follows a dot, or is declared in a block that has an instance.
    fn is_member(&self, at: usize, is_declaration: bool) -> bool {
        if !is_declaration {
            return self.text(at.wrapping_sub(1)) == ".";
        }
        self.block_end(at).and_then(|end| self.tokens.get(end + 1)).is_some_and(|next| next.kind == Kind::Name)
    }

    /// Unless it is declared with a size, the array is as long as its greatest index needs.
    fn size_array(&mut self, direction: &str, element: &str, name: &str) {
        let (declared, used): (Vec<_>, Vec<_>) =
            self.uses(name).into_iter().partition(|&at| self.text(at.wrapping_sub(1)) == element);
        let is_sized = [false, true]
            .map(|member| declared.iter().any(|&at| self.text(at + 2) != "]" && self.is_member(at, true) == member));
        let mut length = 1;
        for &at in &used {
            match self.text(at + 2).parse::<u8>() {
                Ok(index) if self.text(at + 3) == "]" => length = length.max(u32::from(index) + 1),
                _ if is_sized[usize::from(self.is_member(at, false))] => {}
                _ => {
                    let message = format!("`{name}` has no size, so its index must be a number");
                    self.context
                        .reports
                        .add(Code::Constant, self.tokens[at].span, message)
                        .note(format!("declare it, as in `{direction} {element} {name}[2];`"));
                }
            }
        }
        if let Some(&plain) = used.iter().find(|&&at| !self.is_member(at, false))
            && declared.iter().all(|&at| self.is_member(at, true))
        {
            self.declare(&format!("{direction} {element} {name}[{length}];"), plain);
        }
        for at in declared.into_iter().rev() {
            if self.text(at + 2) == "]" {
                let length = self.lex(&length.to_string(), at);
                self.tokens.splice(at + 2..at + 2, length);
            }
        }
    }
}
