//! Finds the entry points, and reads the attributes that set how each runs.

use std::path::Path;

use spirv::ExecutionMode as Mode;

use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind, USER_ROOT};
use crate::diagnostics::{Code, Report, nearest};
use crate::hir::types::TypeId;
use crate::lang::{Flags, STAGE_NAMES, Stage};
use crate::source::Span;
use crate::syntax::modules::stage_of_file;

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub decl: DeclId,
    pub stage: Stage,
    pub modes: Vec<(Mode, Option<u32>)>,
    /// Integers, or expressions of specialisation constants.
    pub workgroup: Option<[TypeId; 3]>,
    pub patch_function: Option<DeclId>,
}

/// Keeps those that pass, unless none does.
fn narrow(decls: &mut Vec<DeclId>, passes: impl Fn(DeclId) -> bool) {
    if decls.iter().any(|&decl| passes(decl)) {
        decls.retain(|&decl| passes(decl));
    }
}

impl<'a> Checker<'a> {
    pub fn entry_points(&mut self) -> Vec<EntryPoint> {
        let is_candidate = |&decl: &DeclId| {
            self[decl].has_body()
                && self.modules[self[decl].module.index()].is_input
                && matches!(self[self[decl].parent].kind, DeclKind::Namespace)
        };
        let functions: Vec<_> = (0..self.decls.len() as u32).map(DeclId).filter(is_candidate).collect();
        let options = self.cx.options;
        let mut chosen = Vec::new();
        for (index, (name, stage)) in options.entry_points.iter().enumerate() {
            let file = options.entry_point_files.get(index).and_then(Option::as_deref);
            chosen
                .extend(self.named_entry_points(&functions, name, file, *stage).into_iter().map(|decl| (decl, *stage)));
        }
        if options.entry_points.is_empty() {
            chosen.extend(self.unnamed_entry_points(&functions).into_iter().map(|decl| (decl, options.default_stage)));
        }
        let mut entry_points: Vec<EntryPoint> = Vec::new();
        for (decl, stage) in chosen {
            if let Some(stage) = self.stage_of(decl, stage)
                && !entry_points.iter().any(|it| (it.decl, it.stage) == (decl, stage))
            {
                entry_points.push(self.within(decl, |this| this.entry_point(decl, stage)));
            }
        }
        // A stage of a GLSL program takes its locations from the one before.
        if entry_points.iter().all(|it| self.dialect_of(it.decl).is_glsl) {
            entry_points.sort_by_key(|it| it.stage);
        }
        entry_points
    }

    /// Without `-entry`: what is marked as one. With a stage, that is `main`, or else what is marked for that stage.
    fn unnamed_entry_points(&mut self, functions: &[DeclId]) -> Vec<DeclId> {
        let stage = self.cx.options.default_stage;
        let is_main = |decl: &DeclId| self.name_of(*decl) == "main";
        if stage.is_some() && functions.iter().any(is_main) {
            return self.named_entry_points(functions, "main", None, stage);
        }
        let is_marked = |&decl: &DeclId| {
            self.has_attribute(decl, "shader")
                || self.has_attribute(decl, "numthreads")
                || is_main(&decl) && self.dialect_of(decl).is_glsl
        };
        let mut marked: Vec<_> = functions.iter().copied().filter(is_marked).collect();
        narrow(&mut marked, |decl| stage.is_none_or(|stage| self.written_stage(decl).is_none_or(|own| own == stage)));
        marked
    }

    /// The function of that name in `file`, or else in each input that has one.
    fn named_entry_points(
        &mut self,
        functions: &[DeclId],
        name: &str,
        file: Option<&Path>,
        stage: Option<Stage>,
    ) -> Vec<DeclId> {
        let mut named: Vec<_> = functions.iter().copied().filter(|&decl| self.answers_to(decl, name)).collect();
        narrow(&mut named, |decl| Some(self.modules[self[decl].module.index()].path.as_path()) == file);
        narrow(&mut named, |decl| {
            let own = self.written_stage(decl).or(stage_of_file(&self.modules[self[decl].module.index()].path));
            stage.is_none() || own == stage
        });
        // Among namesakes in one file, a marked one comes first, and then one outside any namespace.
        let rank = |decl: DeclId| {
            let is_marked = self.has_attribute(decl, "shader") || self.has_attribute(decl, "numthreads");
            (is_marked, self[decl].parent == USER_ROOT)
        };
        let all = named.clone();
        let rivals = |decl: DeclId| all.iter().copied().filter(move |&other| other != decl);
        named.retain(|&decl| {
            rivals(decl).all(|other| self[other].module != self[decl].module || rank(other) <= rank(decl))
        });
        let are_alike = |pair: &&[DeclId]| {
            self[pair[0]].module == self[pair[1]].module && self.written_stage(pair[0]) == self.written_stage(pair[1])
        };
        if let Some(&[first, second]) = named.windows(2).find(are_alike) {
            let (span, other) = (self[second].name.span, self[first].name.span);
            self.error(Code::EntryPoint, span, format!("the entry point `{name}` could be either of two functions"))
                .label(other, "the other one");
            return Vec::new();
        }
        if named.is_empty() && !self.cx.reports.has_errors() {
            self.missing_entry_point(functions, name);
        }
        named
    }

    /// `name` may start with namespaces, as in `post.blur` or `post::blur`.
    fn answers_to(&self, decl: DeclId, name: &str) -> bool {
        let mut scopes = std::iter::successors(Some(decl), |&it| Some(self[it].parent).filter(|&it| it != USER_ROOT));
        let mut parts = name.rsplit(['.', ':']).filter(|part| !part.is_empty()).peekable();
        parts.peek().is_some() && parts.all(|part| scopes.next().is_some_and(|scope| self.name_of(scope) == part))
    }

    fn missing_entry_point(&mut self, functions: &[DeclId], name: &str) {
        let near = nearest(name, functions.iter().map(|&decl| self.name_of(decl)));
        let near = functions.iter().find(|&&decl| Some(self.name_of(decl)) == near).map(|&decl| self[decl].name.span);
        let message = format!("there is no function `{name}` to use as the entry point");
        let hint = if near.is_some() { "did you mean this one?" } else { "the file ends without it" };
        self.error(Code::EntryPoint, near.unwrap_or(self.modules[1].end), message).here(hint);
    }

    fn written_stage(&self, decl: DeclId) -> Option<Stage> {
        self.attribute_text(decl, "shader").and_then(Stage::from_name)
    }

    fn stage_of(&mut self, decl: DeclId, requested: Option<Stage>) -> Option<Stage> {
        let (span, written) = (self[decl].name.span, self.attribute_text(decl, "shader"));
        if let Some(unknown) = written.filter(|name| Stage::from_name(name).is_none()) {
            let span = self.find_attribute(self[decl].modifiers, "shader")?.1[0].span;
            let near = nearest(unknown, STAGE_NAMES.iter().map(|row| row.0)).map(|name| format!("\"{name}\""));
            self.error(Code::EntryPoint, span, format!("there is no stage `{unknown}`")).suggest(near);
            return None;
        }
        let implied = self.has_attribute(decl, "numthreads").then_some(Stage::Compute);
        let (own, asked) = (self.written_stage(decl), requested.or(self.cx.options.default_stage));
        let stage = requested.or(own).or(asked).or(implied);
        if let Some(((own, asked), stage)) = own.zip(asked).filter(|(own, asked)| own != asked).zip(stage) {
            let message = format!("this is marked as {}, but the call asks for {}", own.a_shader(), asked.a_shader());
            self.error(Code::StageMismatch, span, message).note(format!("it is compiled as {}", stage.a_shader()));
        }
        let stage = stage.or(stage_of_file(&self.modules[self[decl].module.index()].path));
        if stage.is_none() {
            self.error(Code::EntryPoint, span, "this entry point has no stage")
                .note("add `[shader(\"…\")]`, or pass `-stage`");
        }
        stage
    }

    fn entry_point(&mut self, decl: DeclId, stage: Stage) -> EntryPoint {
        let mut entry = EntryPoint { decl, stage, modes: Vec::new(), workgroup: None, patch_function: None };
        if !self[decl].generics.is_empty() {
            self.cx.reports.push(Report::unsupported(self[decl].name.span, "a generic entry point"));
        }
        let switches = [
            ("earlydepthstencil", Mode::EarlyFragmentTests),
            ("DerivativeGroupQuad", Mode::DerivativeGroupQuadsKHR),
            ("DerivativeGroupLinear", Mode::DerivativeGroupLinearKHR),
            ("MaximallyReconverges", Mode::MaximallyReconvergesKHR),
            ("QuadDerivatives", Mode::QuadDerivativesKHR),
            ("RequireFullQuads", Mode::RequireFullQuadsKHR),
            ("Shader64BitIndexing", Mode::Shader64BitIndexingEXT),
        ];
        let applies = |mode| {
            stage == Stage::Fragment
                || !matches!(mode, Mode::EarlyFragmentTests | Mode::RequireFullQuadsKHR | Mode::QuadDerivativesKHR)
        };
        entry.modes.extend(
            switches
                .into_iter()
                .filter(|row| self.has_attribute(decl, row.0) && applies(row.1))
                .map(|row| (row.1, None)),
        );
        if stage.has_workgroups() {
            entry.workgroup = Some(self.workgroup_size(decl));
        }
        self.apply_file_qualifiers(&mut entry);
        match stage {
            Stage::Fragment => entry.modes.push((Mode::OriginUpperLeft, None)),
            Stage::Geometry => self.geometry_modes(&mut entry),
            Stage::Hull | Stage::Domain => self.tessellation_modes(&mut entry),
            Stage::Mesh => {
                let topologies = [
                    ("point", Mode::OutputPoints),
                    ("line", Mode::OutputLinesEXT),
                    ("triangle", Mode::OutputTrianglesEXT),
                ];
                self.choose_mode(&mut entry, "outputtopology", &topologies, true);
            }
            _ => {}
        }
        entry
    }

    fn workgroup_size(&mut self, decl: DeclId) -> [TypeId; 3] {
        let mut sizes = [self.types.integer(1); 3];
        let written = self.find_attribute(self[decl].modifiers, "numthreads").map_or(&[][..], |attribute| attribute.1);
        for (size, &written) in sizes.iter_mut().zip(written) {
            *size = self.group_size(written);
        }
        sizes
    }

    fn group_size(&mut self, written: crate::syntax::ast::ExprRef<'a>) -> TypeId {
        let value = self.expr(written);
        let size = self.require_term(value);
        if self.types.as_integer(size).is_some_and(|size| size < 1) {
            self.error(Code::Attribute, written.span, "a group's size must be at least 1");
        }
        size
    }

    /// `layout(local_size_x = 8) in;` and its kin, in the file or on the function.
    fn apply_file_qualifiers(&mut self, entry: &mut EntryPoint) {
        let lone = self[USER_ROOT].children.iter().copied().filter(|&it| {
            matches!(self[it].kind, DeclKind::Qualifiers)
                && self[it].module == self[entry.decl].module
                && !self[it].flags.intersects(Flags::UNIFORM | Flags::BUFFER)
        });
        let qualifiers: Vec<_> =
            lone.chain([entry.decl]).flat_map(|decl| self.layout_qualifiers(self[decl].modifiers)).collect();
        for (key, value) in qualifiers {
            let word = self.text(key.name);
            let (size, is_id) = word.strip_suffix("_id").map_or((word, false), |size| (size, true));
            let axis = ["local_size_x", "local_size_y", "local_size_z"].iter().position(|&it| it == size);
            let tests_early = word == "early_fragment_tests";
            match (axis, value) {
                // In Slang, the file's other entry points may be of the right stage.
                _ if axis.is_some() && entry.workgroup.is_none() || tests_early && entry.stage != Stage::Fragment => {
                    if self.dialect_of(entry.decl).is_glsl {
                        self.error(
                            Code::Attribute,
                            key.span,
                            format!("`{word}` doesn't apply in {}", entry.stage.a_shader()),
                        );
                    }
                }
                (Some(_), _) if is_id => {}
                (Some(axis), Some(value)) => {
                    let size = self.group_size(value);
                    entry.workgroup.iter_mut().for_each(|sizes| sizes[axis] = size);
                }
                _ if tests_early => entry.modes.push((Mode::EarlyFragmentTests, None)),
                _ => drop(
                    self.cx.reports.push(Report::unsupported(key.span, format!("the layout qualifier `{word}` here"))),
                ),
            }
        }
    }

    fn missing_attribute(&mut self, entry: &EntryPoint, attribute: &str) {
        self.error(
            Code::EntryPoint,
            self[entry.decl].name.span,
            format!("{} needs `[{attribute}(…)]`", entry.stage.a_shader()),
        );
    }

    fn choose_mode(&mut self, entry: &mut EntryPoint, attribute: &str, choices: &[(&str, Mode)], required: bool) {
        let Some((name, _)) = self.find_attribute(self[entry.decl].modifiers, attribute) else {
            return if required {
                self.missing_attribute(entry, attribute)
            };
        };
        match choices.iter().find(|choice| Some(choice.0) == self.attribute_text(entry.decl, attribute)) {
            // Isolines need no mode to say that they are lines.
            Some(&(_, Mode::Isolines)) if attribute == "outputtopology" => {}
            Some(choice) => entry.modes.push((choice.1, None)),
            None => {
                let names: Vec<_> = choices.iter().map(|choice| format!("\"{}\"", choice.0)).collect();
                self.error(Code::Attribute, name.span, format!("`[{attribute}]` takes one of {}", names.join(", ")));
            }
        }
    }

    fn counted_mode(&mut self, entry: &mut EntryPoint, attribute: &str, mode: Mode, default: Option<u32>) {
        let written = self.find_attribute(self[entry.decl].modifiers, attribute).and_then(|it| it.1.first());
        match written.map(|count| self.unsigned_of(count).unwrap_or(1)).or(default) {
            Some(0) => drop(self.error(
                Code::Attribute,
                written.map_or_else(Span::default, |it| it.span),
                "this count must be at least 1",
            )),
            Some(count) => entry.modes.push((mode, Some(count))),
            None => self.missing_attribute(entry, attribute),
        }
    }

    fn tessellation_modes(&mut self, entry: &mut EntryPoint) {
        let is_hull = entry.stage == Stage::Hull;
        self.choose_mode(
            entry,
            "domain",
            &[("tri", Mode::Triangles), ("quad", Mode::Quads), ("isoline", Mode::Isolines)],
            !is_hull,
        );
        if !is_hull && self.find_attribute(self[entry.decl].modifiers, "partitioning").is_none() {
            entry.modes.push((Mode::SpacingEqual, None));
        }
        let spacings = [
            ("integer", Mode::SpacingEqual),
            ("fractional_even", Mode::SpacingFractionalEven),
            ("fractional_odd", Mode::SpacingFractionalOdd),
        ];
        self.choose_mode(entry, "partitioning", &spacings, false);
        let topologies = [
            ("point", Mode::PointMode),
            ("line", Mode::Isolines),
            ("triangle_cw", Mode::VertexOrderCw),
            ("triangle_ccw", Mode::VertexOrderCcw),
        ];
        self.choose_mode(entry, "outputtopology", &topologies, false);
        if !is_hull {
            return;
        }
        self.counted_mode(entry, "outputcontrolpoints", Mode::OutputVertices, None);
        if let Some((attribute, _)) = self.find_attribute(self[entry.decl].modifiers, "patchconstantfunc") {
            let name = self.attribute_text(entry.decl, "patchconstantfunc").unwrap_or_default();
            let symbol = self.cx.names.intern(name);
            entry.patch_function = self
                .lookup(entry.decl, symbol)
                .iter()
                .map(|it| it.target.decl)
                .find(|&it| self[it].has_body() && self[it].generics.is_empty());
            if entry.patch_function.is_none() {
                self.error(
                    Code::EntryPoint,
                    attribute.span,
                    format!("there is no function `{name}` to compute the patch's constants"),
                );
            }
        }
    }

    fn geometry_modes(&mut self, entry: &mut EntryPoint) {
        self.counted_mode(entry, "maxvertexcount", Mode::OutputVertices, None);
        self.counted_mode(entry, "instance", Mode::Invocations, Some(1));
        let params = self.signature(entry.decl).params;
        let inputs = [
            (Flags::POINT, Mode::InputPoints),
            (Flags::LINE, Mode::InputLines),
            (Flags::TRIANGLE, Mode::Triangles),
            (Flags::LINE_ADJACENCY, Mode::InputLinesAdjacency),
            (Flags::TRIANGLE_ADJACENCY, Mode::InputTrianglesAdjacency),
        ];
        let input = inputs.into_iter().find(|row| params.iter().any(|param| param.flags.contains(row.0)));
        entry.modes.push((input.map_or(Mode::Triangles, |row| row.1), None));
        let outputs = [
            ("PointStream", Mode::OutputPoints),
            ("LineStream", Mode::OutputLineStrip),
            ("TriangleStream", Mode::OutputTriangleStrip),
        ];
        match outputs.into_iter().find(|row| params.iter().any(|param| self.library_args(param.ty, row.0).is_some())) {
            Some((_, mode)) => entry.modes.push((mode, None)),
            None => drop(self.error(
                Code::EntryPoint,
                self[entry.decl].name.span,
                "a geometry shader needs a stream parameter, such as `inout TriangleStream<T>`",
            )),
        }
    }
}
