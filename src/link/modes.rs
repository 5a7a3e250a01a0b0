//! Reads the attributes that set how an entry point runs.

use spirv::ExecutionMode as Mode;

use super::{EntryPoint, Resolver};
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{Argument, Attribute, DeclId, DeclKind, Given, Known, TypeId};
use crate::lang::words::{self, Attr};
use crate::lang::{Flags, Stage};
use crate::limits;

/// A mode that an attribute turns on, with the only stage that has it, if there is one.
const SWITCHES: [(Attr, Mode, Option<Stage>); 7] = [
    (Attr::EarlyTests, Mode::EarlyFragmentTests, Some(Stage::Fragment)),
    (Attr::DerivativeGroupQuad, Mode::DerivativeGroupQuadsKHR, None),
    (Attr::DerivativeGroupLinear, Mode::DerivativeGroupLinearKHR, None),
    (Attr::MaximallyReconverges, Mode::MaximallyReconvergesKHR, None),
    (Attr::QuadDerivatives, Mode::QuadDerivativesKHR, Some(Stage::Fragment)),
    (Attr::RequireFullQuads, Mode::RequireFullQuadsKHR, Some(Stage::Fragment)),
    (Attr::Shader64BitIndexing, Mode::Shader64BitIndexingEXT, None),
];

/// The attributes that only some stages heed.
const STAGES: [(Attr, &[Stage]); 11] = [
    (Attr::NumThreads, &[Stage::Compute, Stage::Amplification, Stage::Mesh]),
    (Attr::EarlyTests, &[Stage::Fragment]),
    (Attr::QuadDerivatives, &[Stage::Fragment]),
    (Attr::RequireFullQuads, &[Stage::Fragment]),
    (Attr::MaxVertexCount, &[Stage::Geometry]),
    (Attr::Instance, &[Stage::Geometry]),
    (Attr::Domain, &[Stage::Hull, Stage::Domain]),
    (Attr::Partitioning, &[Stage::Hull, Stage::Domain]),
    (Attr::OutputTopology, &[Stage::Hull, Stage::Domain, Stage::Mesh]),
    (Attr::OutputControlPoints, &[Stage::Hull, Stage::Domain]),
    (Attr::PatchConstantFunction, &[Stage::Hull]),
];

/// An attribute's texts, each with its mode if it needs one.
type Choices = &'static [(&'static str, Option<Mode>)];

const MESH_TOPOLOGIES: Choices = &[
    ("point", Some(Mode::OutputPoints)),
    ("line", Some(Mode::OutputLinesEXT)),
    ("triangle", Some(Mode::OutputTrianglesEXT)),
];
const DOMAINS: Choices =
    &[("tri", Some(Mode::Triangles)), ("quad", Some(Mode::Quads)), ("isoline", Some(Mode::Isolines))];
const SPACINGS: Choices = &[
    ("integer", Some(Mode::SpacingEqual)),
    ("fractional_even", Some(Mode::SpacingFractionalEven)),
    ("fractional_odd", Some(Mode::SpacingFractionalOdd)),
];
const PATCH_TOPOLOGIES: Choices = &[
    ("point", Some(Mode::PointMode)),
    ("line", None),
    ("triangle_cw", Some(Mode::VertexOrderCw)),
    ("triangle_ccw", Some(Mode::VertexOrderCcw)),
];
const GEOMETRY_INPUTS: [(Flags, Mode); 5] = [
    (Flags::POINT, Mode::InputPoints),
    (Flags::LINE, Mode::InputLines),
    (Flags::TRIANGLE, Mode::Triangles),
    (Flags::LINE_ADJACENCY, Mode::InputLinesAdjacency),
    (Flags::TRIANGLE_ADJACENCY, Mode::InputTrianglesAdjacency),
];
const GEOMETRY_OUTPUTS: [(Known, Mode); 3] = [
    (Known::PointStream, Mode::OutputPoints),
    (Known::LineStream, Mode::OutputLineStrip),
    (Known::TriangleStream, Mode::OutputTriangleStrip),
];

impl<'a> Resolver<'_, 'a> {
    pub(super) fn entry_point(&mut self, decl: DeclId, stage: Stage, given: &[TypeId]) -> Option<EntryPoint> {
        let mut entry = EntryPoint {
            decl,
            arguments: Vec::new(),
            conformances: Vec::new(),
            stage,
            modes: Vec::new(),
            workgroup: None,
            patch_function: None,
        };
        self.specialize(&mut entry, given)?;
        self.warn_of_other_stages(&entry);
        for (attribute, mode, only) in SWITCHES {
            if self.has_attribute(decl, attribute) && only.is_none_or(|only| only == stage) {
                entry.modes.push((mode, None));
            }
        }
        entry.workgroup = stage.has_workgroups().then(|| self.workgroup_size(&entry));
        self.apply_layout_qualifiers(&mut entry);
        match stage {
            Stage::Fragment => entry.modes.push((Mode::OriginUpperLeft, None)),
            _ if self.dialect_of(decl).file_is_stage => self.complete_stage_modes(&mut entry),
            Stage::Geometry => self.geometry_modes(&mut entry),
            Stage::Hull | Stage::Domain => self.tessellation_modes(&mut entry),
            Stage::Mesh => {
                self.require(&entry, Attr::OutputTopology);
                self.choose_mode(&mut entry, Attr::OutputTopology, MESH_TOPOLOGIES);
            }
            _ => {}
        }
        Some(entry)
    }

    fn warn_of_other_stages(&mut self, entry: &EntryPoint) {
        // A function that is marked for another stage has been warned of already.
        if self.written_stage(entry.decl).is_some_and(|written| written != entry.stage) {
            return;
        }
        for (attribute, stages) in STAGES {
            if self.has_attribute(entry.decl, attribute) && !stages.contains(&entry.stage) {
                let span = self.attribute(entry.decl, attribute).map_or(self[entry.decl].name.span, |it| it.name.span);
                let message =
                    format!("`[{}]` has no effect in {}", words::spelling_of(attribute), entry.stage.a_shader());
                self.reports.add(Code::NoEffect, span, message);
            }
        }
    }

    fn workgroup_size(&mut self, entry: &EntryPoint) -> [TypeId; 3] {
        let decl = entry.decl;
        let mut sizes = [self.types.integer(1); 3];
        let written = self.attribute(decl, Attr::NumThreads).map_or(&[][..], |attribute| attribute.arguments);
        for (size, written) in sizes.iter_mut().zip(written) {
            *size = self.group_size(entry, written);
        }
        sizes
    }

    fn linked_term(&mut self, entry: &EntryPoint, argument: &Argument<'a>) -> TypeId {
        let Given::Term(term) = argument.given else { return TypeId::ERROR };
        self.substitute_params(term, self[entry.decl].generics, &entry.arguments)
    }

    fn group_size(&mut self, entry: &EntryPoint, written: &Argument<'a>) -> TypeId {
        let size = self.linked_term(entry, written);
        if self.types.as_integer(size).is_some_and(|size| size < 1) {
            self.reports.add(Code::Attribute, written.span, "a group's size must be at least 1");
        }
        size
    }

    /// `layout(local_size_x = 8) in;` and its kin, in the file or on the function.
    fn apply_layout_qualifiers(&mut self, entry: &mut EntryPoint) {
        let stands_alone = |&decl: &DeclId| matches!(self[decl].kind, DeclKind::Qualifiers);
        let lone: Vec<_> =
            self[DeclId::root(entry.decl.module)].children.iter().copied().filter(stands_alone).collect();
        for decl in lone.into_iter().chain([entry.decl]) {
            for attribute in self.details(decl).attributes {
                match attribute.meaning {
                    Some(Attr::StageMode | Attr::FunctionMode) => {
                        self.apply_named_mode(entry, attribute, self[decl].flags)
                    }
                    Some(Attr::SpirvMode) => self.apply_numbered_mode(entry, attribute),
                    Some(Attr::XfbBuffer | Attr::XfbStride | Attr::Stream) => {}
                    _ if self[decl].flags.intersects(Flags::UNIFORM | Flags::BUFFER) => {}
                    _ if attribute.is_layout => self.apply_layout_qualifier(entry, attribute),
                    _ => {}
                }
            }
        }
    }

    fn apply_layout_qualifier(&mut self, entry: &mut EntryPoint, qualifier: &Attribute<'a>) {
        let word = self.text(qualifier.name.name);
        let span = qualifier.name.span;
        let axis = [Attr::LocalSizeX, Attr::LocalSizeY, Attr::LocalSizeZ]
            .into_iter()
            .position(|it| Some(it) == qualifier.meaning);
        let applies = match qualifier.meaning {
            Some(Attr::EarlyTests) => entry.stage == Stage::Fragment,
            Some(Attr::LocalSizeId | Attr::LocalSizeX | Attr::LocalSizeY | Attr::LocalSizeZ) => {
                entry.workgroup.is_some()
            }
            _ => {
                self.reports.push(Report::unsupported(span, format!("the layout qualifier `{word}` here")));
                return;
            }
        };
        if !applies {
            // Otherwise the file's other entry points may be of the right stage.
            if self.dialect_of(entry.decl).file_is_stage {
                self.reports.add(
                    Code::Attribute,
                    span,
                    format!("`{word}` doesn't apply in {}", entry.stage.a_shader()),
                );
            }
        } else if let Some((axis, value)) = axis.zip(qualifier.arguments.first()) {
            let size = self.group_size(entry, value);
            entry.workgroup.iter_mut().for_each(|sizes| sizes[axis] = size);
        } else if qualifier.meaning == Some(Attr::EarlyTests)
            && !entry.modes.contains(&(Mode::EarlyFragmentTests, None))
        {
            entry.modes.push((Mode::EarlyFragmentTests, None));
        }
    }

    fn require(&mut self, entry: &EntryPoint, attribute: Attr) {
        if !self.has_attribute(entry.decl, attribute) {
            let message = format!("{} needs `[{}(…)]`", entry.stage.a_shader(), words::spelling_of(attribute));
            self.reports.add(Code::EntryPoint, self[entry.decl].name.span, message);
        }
    }

    fn choose_mode(&mut self, entry: &mut EntryPoint, attribute: Attr, choices: Choices) {
        let Some(written) = self.attribute(entry.decl, attribute) else { return };
        if let Some(&(_, mode)) = choices.iter().find(|choice| Some(choice.0) == written.text(0)) {
            return entry.modes.extend(mode.map(|mode| (mode, None)));
        }
        let names: Vec<_> = choices.iter().map(|choice| format!("\"{}\"", choice.0)).collect();
        let message = format!("`[{}]` takes one of {}", words::spelling_of(attribute), names.join(", "));
        self.reports.add(Code::Attribute, written.name.span, message);
    }

    fn count(&mut self, entry: &EntryPoint, attribute: Attr) -> Option<u32> {
        self.count_in(entry, self.attribute(entry.decl, attribute)?.arguments.first()?)
    }

    pub(super) fn count_in(&mut self, entry: &EntryPoint, written: &Argument<'a>) -> Option<u32> {
        let term = self.linked_term(entry, written);
        let (code, message) = match self.types.as_integer(term) {
            Some(count) if (1..limits::ANNOTATION.into()).contains(&count) => return Some(count as u32),
            Some(0) => (Code::Attribute, "this count must be at least 1".into()),
            Some(count) => (Code::Attribute, format!("{count} is out of range here")),
            None if term == TypeId::ERROR => return None,
            None => (Code::Constant, "this integer must be known without specialisation".into()),
        };
        self.reports.add(code, written.span, message);
        None
    }

    fn required_count(&mut self, entry: &mut EntryPoint, attribute: Attr) {
        self.require(entry, attribute);
        let count = self.count(entry, attribute);
        entry.modes.extend(count.map(|count| (Mode::OutputVertices, Some(count))));
    }

    fn tessellation_modes(&mut self, entry: &mut EntryPoint) {
        let is_hull = entry.stage == Stage::Hull;
        if !is_hull {
            self.require(entry, Attr::Domain);
        }
        self.choose_mode(entry, Attr::Domain, DOMAINS);
        if !is_hull && !self.has_attribute(entry.decl, Attr::Partitioning) {
            entry.modes.push((Mode::SpacingEqual, None));
        }
        self.choose_mode(entry, Attr::Partitioning, SPACINGS);
        self.choose_mode(entry, Attr::OutputTopology, PATCH_TOPOLOGIES);
        if is_hull {
            self.required_count(entry, Attr::OutputControlPoints);
            entry.patch_function = self.patch_function(entry.decl);
        }
    }

    fn patch_function(&mut self, decl: DeclId) -> Option<DeclId> {
        let attribute = self.attribute(decl, Attr::PatchConstantFunction)?;
        if let Some(Given::Function(function)) = attribute.given(0) {
            return Some(function);
        }
        let message = format!(
            "there is no function `{}` to compute the patch's constants",
            attribute.text(0).unwrap_or_default()
        );
        self.reports.add(Code::EntryPoint, attribute.name.span, message);
        None
    }

    fn geometry_modes(&mut self, entry: &mut EntryPoint) {
        self.required_count(entry, Attr::MaxVertexCount);
        let invocations = self.count(entry, Attr::Instance).unwrap_or(1);
        entry.modes.push((Mode::Invocations, Some(invocations)));
        let params = self.signature(entry.decl).params;
        let input = GEOMETRY_INPUTS.into_iter().find(|row| params.iter().any(|param| param.flags.contains(row.0)));
        entry.modes.push((input.map_or(Mode::Triangles, |row| row.1), None));
        let output =
            GEOMETRY_OUTPUTS.into_iter().find(|row| params.iter().any(|param| self.as_known(param.ty) == Some(row.0)));
        entry.modes.extend(output.map(|row| (row.1, None)));
        if output.is_none() {
            let message = "a geometry shader needs a stream parameter, such as `inout TriangleStream<T>`";
            self.reports.add(Code::EntryPoint, self[entry.decl].name.span, message);
        }
    }
}
