//! What the stages after the vertex shader's and those of ray tracing declare at file scope: arrays with an element for
//! each vertex, captured outputs, and payloads.

use smallvec::SmallVec;
use spirv::{Decoration, StorageClass};

use crate::check::Checker;
use crate::check::bodies::overloads::Overloads;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprRef, Storage, Type, TypeId};
use crate::lang::words::Attr;
use crate::lang::{Annotations, Decorated, Flags, Stage};
use crate::syntax::ast::Modifier;

/// `gl_MaxPatchVertices`.
const PATCH_VERTICES: i64 = 32;

const PRIMITIVES: [(&str, i64); 5] =
    [("points", 1), ("lines", 2), ("triangles", 3), ("lines_adjacency", 4), ("triangles_adjacency", 6)];

const CLASSES: [(&str, StorageClass); 7] = [
    ("rayPayloadEXT", StorageClass::RayPayloadKHR),
    ("rayPayloadInEXT", StorageClass::IncomingRayPayloadKHR),
    ("callableDataEXT", StorageClass::CallableDataKHR),
    ("callableDataInEXT", StorageClass::IncomingCallableDataKHR),
    ("hitAttributeEXT", StorageClass::HitAttributeKHR),
    ("taskPayloadSharedEXT", StorageClass::TaskPayloadWorkgroupEXT),
    ("hitObjectAttributeEXT", StorageClass::HitObjectAttributeEXT),
];

/// The qualifiers of the variable that a function's last argument names by its location.
fn located_by(function: &str) -> Option<&'static [&'static str]> {
    Some(match function {
        "traceRayEXT" | "traceRayMotionNV" | "hitObjectTraceRayEXT" | "hitObjectExecuteShaderEXT" => {
            &["rayPayloadEXT", "rayPayloadInEXT"]
        }
        "executeCallableEXT" => &["callableDataEXT", "callableDataInEXT"],
        "hitObjectGetAttributesEXT" => &["hitObjectAttributeEXT"],
        _ => return None,
    })
}

impl<'a> Checker<'_, 'a> {
    fn file_stage(&self) -> Option<Stage> {
        self[self.unit.id].summary.stage
    }

    /// The statements such as `layout(points) out;`.
    fn stage_defaults(&self, direction: Flags) -> Vec<DeclId> {
        self.unit.defaults.iter().copied().filter(|&it| self[it].flags.contains(direction)).collect()
    }

    /// Gives an input or an output without a length an element for each vertex or primitive.
    pub fn with_vertex_count(&mut self, decl: DeclId, ty: TypeId) -> TypeId {
        let (Some(stage), Type::Array(element, None)) = (self.file_stage(), self.types.get(ty)) else { return ty };
        let flags = self[decl].flags;
        let is_indices = self.name_of(decl).starts_with("gl_Primitive");
        let count = match (stage, flags & (Flags::IN | Flags::OUT | Flags::PATCH)) {
            _ if !self[decl].parent.is_root() => return ty,
            (Stage::Hull | Stage::Domain, Flags::IN) => Some(PATCH_VERTICES),
            (Stage::Fragment, Flags::IN) if flags.contains(Flags::PERVERTEX) => Some(3),
            (Stage::Geometry, Flags::IN) => self.primitive_vertices(decl),
            (Stage::Hull, Flags::OUT) => self.output_count(decl, "vertices"),
            (Stage::Mesh, Flags::OUT) if is_indices || flags.contains(Flags::PER_PRIMITIVE) => {
                self.output_count(decl, "max_primitives")
            }
            (Stage::Mesh, Flags::OUT) => self.output_count(decl, "max_vertices"),
            _ => return ty,
        };
        let count = count.map(|count| self.types.integer(count));
        count.map_or(TypeId::ERROR, |count| self.array_type(element, Some(count), self[decl].name.span))
    }

    fn primitive_vertices(&mut self, array: DeclId) -> Option<i64> {
        let mut qualifiers = self.stage_defaults(Flags::IN).into_iter().flat_map(|it| self.written_attributes(it));
        let found = qualifiers.find_map(|it| PRIMITIVES.iter().find(|row| row.0 == self.text(it.name.name)));
        drop(qualifiers);
        if found.is_none() {
            self.lacks_length(array, "layout(triangles) in;");
        }
        found.map(|row| row.1)
    }

    fn output_count(&mut self, array: DeclId, word: &str) -> Option<i64> {
        let defaults = self.stage_defaults(Flags::OUT);
        let found =
            defaults.iter().flat_map(|&it| self.written_attributes(it)).find(|it| self.text(it.name.name) == word);
        if found.is_none() {
            self.lacks_length(array, &format!("layout({word} = 3) out;"));
        }
        self.integer_of(found?.arguments.first()?)
    }

    fn lacks_length(&mut self, array: DeclId, example: &str) {
        let message = format!("nothing tells the length of `{}`", self.name_of(array));
        self.refuse(Code::EntryPoint, array, message).note(format!("add a line such as `{example}`"));
    }

    /// Its qualifier, such as `rayPayloadEXT`, and what that stands for.
    fn stage_data(&self, decl: DeclId) -> Option<(&'static str, StorageClass)> {
        self.modifiers(decl).iter().find_map(|modifier| match modifier {
            Modifier::Keyword(word) => CLASSES.into_iter().find(|row| row.0 == self.text(word.name)),
            _ => None,
        })
    }

    pub fn is_read_only_stage_data(&self, decl: DeclId) -> bool {
        let Some(stage) = self.file_stage() else { return self.has_attribute(decl, Attr::BuiltinInput) };
        match self.stage_data(decl).map(|row| row.1) {
            Some(StorageClass::HitAttributeKHR) => stage != Stage::Intersection,
            Some(StorageClass::TaskPayloadWorkgroupEXT) => stage == Stage::Mesh,
            _ => false,
        }
    }

    pub fn is_stage_data(&self, decl: DeclId) -> bool {
        self.dialect().file_is_stage && self.stage_data(decl).is_some()
    }

    pub(super) fn annotate_for_stage(&mut self, decl: DeclId, notes: &mut Annotations) {
        if !self[decl].parent.is_root() {
            return;
        }
        if let Some((word, class)) = self.stage_data(decl) {
            notes.storage_class = Some(class);
            let has_it = |stage: Stage| match class {
                StorageClass::TaskPayloadWorkgroupEXT => matches!(stage, Stage::Amplification | Stage::Mesh),
                _ => stage.traces_rays(),
            };
            if let Some(stage) = self.file_stage().filter(|&it| !has_it(it)) {
                self.refuse(Code::Stage, decl, format!("{} has no `{word}`", stage.a_shader()));
            } else if self.storage(decl) != Storage::Static || self.has_initial_value(decl) {
                self.refuse(
                    Code::Modifier,
                    decl,
                    format!("a `{word}` can have no value, and no other storage qualifier"),
                );
            }
        }
        if notes.decorated(Decoration::BuiltIn).is_some() {
            let is_input = notes.flags.contains(Flags::IN);
            notes.storage_class = Some(if is_input { StorageClass::Input } else { StorageClass::Output });
        }
        if notes.flags.contains(Flags::OUT) {
            self.inherit_capture(decl, notes);
        }
    }

    /// An output has the buffer and the stream that were last named, and a buffer has one stride in the whole file.
    fn inherit_capture(&mut self, output: DeclId, notes: &mut Annotations) {
        let mut current = Annotations::default();
        let mut strides = Vec::new();
        let mut inherited = Annotations::default();
        for default in self.stage_defaults(Flags::OUT) {
            current.decorations.retain(|it| it.decoration != Decoration::XfbStride);
            for attribute in self.written_attributes(default) {
                self.apply_decoration(&mut current, attribute);
            }
            let buffer = current.decorated(Decoration::XfbBuffer).unwrap_or(0);
            strides.extend(current.decorated(Decoration::XfbStride).map(|stride| (buffer, stride)));
            if default < output {
                inherited = current.clone();
            }
        }
        for decoration in [Decoration::XfbBuffer, Decoration::Stream] {
            let number = inherited.decorated(decoration).filter(|_| notes.decorated(decoration).is_none());
            notes.decorations.extend(number.map(|number| Decorated::with(decoration, number)));
        }
        let buffer = notes.decorated(Decoration::XfbBuffer).unwrap_or(0);
        let stride =
            strides.iter().find(|it| it.0 == buffer).filter(|_| notes.decorated(Decoration::XfbStride).is_none());
        notes.decorations.extend(stride.map(|it| Decorated::with(Decoration::XfbStride, it.1)));
    }

    fn variables_qualified(&self, words: &[&str]) -> Vec<DeclId> {
        let is_variable = |decl: DeclId| matches!(self[decl].kind, DeclKind::Variable(_) | DeclKind::Block);
        let is_wanted =
            |&decl: &DeclId| is_variable(decl) && self.stage_data(decl).is_some_and(|row| words.contains(&row.0));
        self[self.root()].children.iter().copied().filter(is_wanted).collect()
    }

    /// The library's functions take the variable itself, where GLSL gives its location or leaves it out.
    pub fn name_stage_data(&mut self, function: &Overloads<'a>, arguments: &mut SmallVec<[ExprRef<'a>; 8]>) {
        if !function.set.found.iter().all(|it| it.target.decl.in_library()) {
            return;
        }
        let name = self.text(function.name.name);
        if name == "EmitMeshTasksEXT" && arguments.len() == 3 {
            let payload = self.variables_qualified(&["taskPayloadSharedEXT"]).first().copied();
            arguments.extend(payload.map(|it| self.global(DeclRef::plain(it), function.name.span)));
        }
        if let Some((words, last)) = located_by(name).zip(arguments.last_mut()) {
            *last = self.at_location(words, last);
        }
    }

    fn at_location(&mut self, words: &[&str], location: ExprRef<'a>) -> ExprRef<'a> {
        let span = location.span;
        let Some(wanted) = self.evaluate(location).map(|it| it.integer()) else {
            return if location.ty == TypeId::ERROR {
                location
            } else {
                self.fail(Code::Constant, span, "this location must be a constant")
            };
        };
        for variable in self.variables_qualified(words) {
            let written =
                self.find_attribute(self.modifiers(variable), Attr::Location).and_then(|it| it.arguments.first());
            if written.map_or(Some(0), |it| self.inside(variable).integer_of(it)) == Some(wanted) {
                return self.global(DeclRef::plain(variable), span);
            }
        }
        self.fail(Code::Location, span, format!("no `{}` has the location {wanted}", words[0]))
    }
}
