//! Flattens what an entry point takes and gives to leaves, each with its path, span and inherited qualifiers.

use spirv::{BuiltIn, ExecutionMode};

use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{Builder, Entry, Field, GlobalId, Holds, Length, Op, Shape, Ty, Types, Value};
use crate::lang::semantics::{self, Direction, SystemValue};
use crate::lang::{Flags, Scalar, Semantic, Stage};
use crate::layout::Layouts;
use crate::limits;
use crate::source::Span;

/// A leaf's use of a system value.
#[derive(Clone, Debug)]
pub struct System {
    pub semantic: Semantic,
    pub value: &'static SystemValue,
    pub builtin: BuiltIn,
    /// False for an output that a later one replaces.
    pub counts: bool,
}

#[derive(Clone, Debug)]
pub struct Leaf {
    pub path: String,
    pub span: Span,
    /// The field or parameter that has its explicit location, if any.
    pub declared_at: Span,
    /// Inside the arrays of structs around it, whose lengths are in `arrays`.
    pub ty: Ty,
    pub arrays: Vec<u32>,
    pub direction: Direction,
    pub root: Root,
    pub flags: Flags,
    pub systems: Vec<System>,
    /// Whether it has a location, and not only builtins.
    pub is_user: bool,
    pub semantic: Option<Semantic>,
    /// How many of the next leaves are the same field under its further semantics.
    pub copies: usize,
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub component: Option<u32>,
    /// The leaf whose locations this one's follow, inside a struct that was given its first.
    pub follows: Option<usize>,
    /// The parameter that it is part of.
    pub group: usize,
    pub transposed: bool,
    /// Its variable has an element for each vertex of the primitive, which its own type lacks.
    pub gains_vertices: bool,
    /// It is interpolated, but the device gives only its vertices' values, so a plain read must blend them.
    pub is_blended: bool,
    pub variable: Option<GlobalId>,
}

/// What all the leaves of one parameter share.
#[derive(Clone, Copy, Debug, Default)]
pub struct Root {
    /// It has an element for each vertex or primitive.
    pub vertices: Option<u32>,
    pub patch: bool,
    pub per_primitive: bool,
    /// The entry point's author can't see it.
    pub hidden: bool,
}

/// Mirrors a parameter's type down to its leaves.
#[derive(Clone, Debug)]
pub enum Tree {
    Leaf(usize),
    /// A struct's fields, or the elements of an array that each have leaves of their own.
    Parts(Vec<Tree>),
    /// Its leaves are arrays.
    Array(Box<Tree>),
    Empty,
}

pub struct Varyings {
    pub name: String,
    pub stage: Stage,
    pub leaves: Vec<Leaf>,
    pub trees: Vec<Tree>,
    pub modes: Vec<(ExecutionMode, Option<u32>)>,
    pub workgroup: Option<[Value; 3]>,
    /// A geometry shader's outputs.
    pub stream: Option<Value>,
    row_major: bool,
    locates_by_element: bool,
}

/// What a leaf inherits from the fields around it.
#[derive(Clone)]
struct Inherited {
    leaf: Leaf,
    semantics: Vec<Semantic>,
    /// Inside a struct with an explicit location: the index of its first leaf.
    anchor: Option<usize>,
}

impl System {
    pub fn refuse_per_vertex(&self, what: &str, span: Span, reports: &mut Reports) {
        let name = self.value.name;
        reports
            .add(Code::Origin, span, format!("`{what}` can't read the system value `{name}`"))
            .label(self.semantic.span, "this has no variable of its own")
            .note(format!("give it a second semantic in both stages, as in `: {name}, CLIP_POS`"));
    }
}

impl Leaf {
    pub fn read_at_vertices(&mut self) {
        self.flags |= Flags::PERVERTEX;
        self.gains_vertices |= self.root.vertices.is_none();
    }

    /// Whether a fragment shader with this input runs once for each sample, even if it makes no use of the value.
    pub fn asks_for_each_sample(&self) -> bool {
        self.flags.contains(Flags::SAMPLE)
            || self.systems.iter().any(|it| matches!(it.builtin, BuiltIn::SampleId | BuiltIn::SamplePosition))
    }

    /// The shape that it has in its variable: a `bool` travels as an integer, and a matrix as its columns.
    pub fn stored_type(&self, types: &mut Types, ty: Ty) -> Ty {
        match types.get(ty) {
            Shape::Array(element, length) => {
                let element = self.stored_type(types, element);
                types.intern(Shape::Array(element, length))
            }
            Shape::Pointer(..) => Ty::scalar(Scalar::U64),
            _ if types.scalar_of(ty) == Some(Scalar::Bool)
                || self.semantic.as_ref().is_some_and(|it| it.is("SV_InstanceID")) =>
            {
                types.with_scalar(ty, Scalar::I32)
            }
            Shape::Matrix(scalar, rows, columns) if self.transposed && types.is_native_matrix(ty) => {
                types.intern(Shape::Matrix(scalar, columns, rows))
            }
            _ => ty,
        }
    }
}

impl Varyings {
    pub fn new(entry: &Entry, layouts: &Layouts) -> Self {
        let (name, modes) = (entry.name.clone(), entry.modes.clone());
        Varyings {
            name,
            stage: entry.stage,
            leaves: Vec::new(),
            trees: Vec::new(),
            modes,
            workgroup: entry.workgroup,
            stream: None,
            row_major: layouts.options.row_major,
            locates_by_element: entry.rules.locates_by_element,
        }
    }

    /// Gives the address through which the wrapper reads or writes the whole of `field`.
    pub fn add(
        &mut self,
        b: &mut Builder,
        field: &Field,
        direction: Direction,
        root: Root,
        reports: &mut Reports,
    ) -> Value {
        let leaf = Leaf {
            path: String::new(),
            span: field.span,
            declared_at: Span::default(),
            ty: field.ty,
            arrays: Vec::new(),
            direction,
            root,
            flags: Flags::empty(),
            systems: Vec::new(),
            is_user: false,
            semantic: None,
            copies: 0,
            location: None,
            index: None,
            component: None,
            follows: None,
            group: self.trees.len(),
            transposed: false,
            gains_vertices: false,
            is_blended: false,
            variable: None,
        };
        let tree = self.flatten(&b.types, field, &mut Inherited { leaf, semantics: Vec::new(), anchor: None }, reports);
        self.trees.push(if root.vertices.is_some() { Tree::Array(Box::new(tree)) } else { tree });
        let ty = root.vertices.map_or(field.ty, |count| b.types.array(field.ty, count));
        let address = b.types.address(ty);
        b.emit(Op::Varying(2 * (self.trees.len() as u32 - 1) + direction as u32), address, &[])
    }

    fn flatten(&mut self, types: &Types, field: &Field, outer: &mut Inherited, reports: &mut Reports) -> Tree {
        let (mut inner, notes) = (outer.clone(), &field.notes);
        inner.leaf.path += &format!("{}{}", if outer.leaf.path.is_empty() { "" } else { "." }, field.name);
        inner.leaf.span = field.span.or(outer.leaf.span);
        inner.leaf.flags |= notes.flags
            & (Flags::INTERPOLATION | Flags::MATRIX_ORDER | Flags::INVARIANT | Flags::PRECISE | Flags::PER_PRIMITIVE);
        (inner.leaf.index, inner.leaf.component) = (notes.index.or(outer.leaf.index), notes.component);
        if notes.location.is_some() {
            (inner.leaf.location, inner.leaf.declared_at, inner.anchor) =
                (notes.location, field.span, Some(self.leaves.len()));
        }
        if notes.component.is_some() && types.lanes(types.innermost(field.ty)).is_none() {
            reports.add(Code::Location, field.span, "only scalars, vectors and arrays of them can have a component");
        }
        // A semantic on a struct numbers all that is inside it, whatever those say themselves.
        let inherits = !outer.semantics.is_empty() && !notes.semantics.iter().any(Semantic::is_system);
        if !inherits {
            inner.semantics = notes.semantics.clone();
        }
        let tree = self.descend(types, field.ty, &mut inner, reports);
        if inherits {
            outer.semantics = inner.semantics;
        }
        tree
    }

    fn descend(&mut self, types: &Types, ty: Ty, inherited: &mut Inherited, reports: &mut Reports) -> Tree {
        match (types.get(ty), types.record(ty)) {
            _ if !types.holds(ty).contains(Holds::DATA) => Tree::Empty,
            (_, Some(record)) => {
                Tree::Parts(record.fields.iter().map(|field| self.flatten(types, field, inherited, reports)).collect())
            }
            // GLSL numbers an array of structs element by element, and slangc field by field.
            (Shape::Array(element, Length::Fixed(count)), _)
                if types.record(types.innermost(ty)).is_some()
                    && self.locates_by_element
                    && types.piece_count(ty) <= limits::LOCATIONS =>
            {
                let path = inherited.leaf.path.clone();
                let element = |index| {
                    inherited.leaf.path = format!("{path}[{index}]");
                    self.descend(types, element, inherited, reports)
                };
                Tree::Parts((0..count).map(element).collect())
            }
            (Shape::Array(element, Length::Fixed(count)), _) if types.record(types.innermost(ty)).is_some() => {
                inherited.leaf.arrays.push(count);
                Tree::Array(Box::new(self.descend(types, element, inherited, reports)))
            }
            (Shape::Array(_, Length::Specialized(..)), _) => {
                reports.push(Report::unsupported(
                    inherited.leaf.span,
                    "a varying array whose length is a specialisation constant",
                ));
                Tree::Empty
            }
            _ => self.add_leaf(types, ty, inherited, reports),
        }
    }

    fn add_leaf(&mut self, types: &Types, ty: Ty, inherited: &mut Inherited, reports: &mut Reports) -> Tree {
        let mut leaf = Leaf { ty, is_user: inherited.semantics.is_empty(), ..inherited.leaf.clone() };
        if leaf.flags.contains(Flags::PERVERTEX) && (self.stage, leaf.direction) == (Stage::Fragment, Direction::Input)
        {
            leaf.read_at_vertices();
        }
        let order = leaf.flags & Flags::MATRIX_ORDER;
        leaf.transposed = if order.is_empty() { !self.row_major } else { order.contains(Flags::COLUMN_MAJOR) };
        if let Some(anchor) = inherited
            .anchor
            .and_then(|anchor| self.leaves[anchor..].iter().rposition(|it| it.is_user).map(|at| anchor + at))
        {
            (leaf.location, leaf.follows) = (None, Some(anchor));
        }
        let mut copies = Vec::new();
        for semantic in &mut inherited.semantics {
            let needs_another_location = leaf.semantic.is_some() && (!semantic.is_system() || semantic.is("SV_Target"));
            if needs_another_location {
                let follows = inherited.anchor.map(|_| self.leaves.len() + copies.len());
                copies.push(Leaf { systems: Vec::new(), semantic: None, location: None, follows, ..leaf.clone() });
            }
            let bound = copies.last_mut().filter(|_| needs_another_location).unwrap_or(&mut leaf);
            if let Err(report) = self.bind(types, bound, semantic) {
                reports.push(*report);
            }
            semantic.index = Some(
                semantic.index.unwrap_or(0)
                    + if let Shape::Array(..) = types.get(ty) { types.part_count(ty).unwrap_or(1) } else { 1 },
            );
        }
        if leaf.is_user && leaf.direction == Direction::Input {
            leaf.systems.clear();
        }
        if leaf.is_user
            && (self.stage.traces_rays()
                || self.stage.has_workgroups() && !(self.stage == Stage::Mesh && leaf.root.vertices.is_some()))
        {
            let word = if leaf.direction == Direction::Input { "inputs" } else { "outputs" };
            reports
                .add(
                    Code::EntryPoint,
                    leaf.span,
                    format!(
                        "{} has no {word} of its own, and `{}` is not a system value",
                        self.stage.a_shader(),
                        leaf.path
                    ),
                )
                .note("mark a parameter `uniform` if the host sets it");
        }
        if let Some(system) = leaf.systems.first().filter(|_| leaf.flags.contains(Flags::PERVERTEX))
            && (self.stage, leaf.direction) == (Stage::Fragment, Direction::Input)
        {
            system.refuse_per_vertex("pervertex", leaf.span, reports);
        }
        if leaf.flags.contains(Flags::PER_PRIMITIVE) && leaf.direction == Direction::Output && !leaf.root.per_primitive
        {
            let message = format!("`{}` is per primitive, but isn't in a mesh shader's `out primitives`", leaf.path);
            reports.add(Code::Modifier, leaf.span, message);
        } else if leaf.flags.contains(Flags::PER_PRIMITIVE | Flags::PERVERTEX) {
            reports.add(
                Code::Modifier,
                leaf.span,
                format!("`{}` can't be both per primitive and per vertex", leaf.path),
            );
        }
        let index = self.leaves.len();
        self.leaves.push(Leaf { copies: copies.len(), ..leaf });
        self.leaves.extend(copies);
        Tree::Leaf(index)
    }

    fn bind(&mut self, types: &Types, leaf: &mut Leaf, semantic: &Semantic) -> Result<(), Box<Report>> {
        let is_target =
            semantic.is("SV_Target") && (self.stage, leaf.direction) == (Stage::Fragment, Direction::Output);
        // HLSL lets later stages be handed the instance's number like any other value.
        let is_handed_on = semantic.is("SV_InstanceID")
            && types.lanes(leaf.ty).is_some()
            && !self.stage.traces_rays()
            && (self.stage, leaf.direction) != (Stage::Vertex, Direction::Input)
            && !self.stage.has_workgroups();
        if is_target || is_handed_on || !semantic.is_system() {
            (leaf.is_user, leaf.semantic) = (true, Some(semantic.clone()));
            if is_target && leaf.location.is_none() && leaf.follows.is_none() {
                leaf.location = Some(semantic.index.unwrap_or(0));
            }
            return Ok(());
        }
        // A domain shader's patch shares its struct with the hull shader, and a geometry shader's vertices with the stage before.
        let found = semantics::find(semantic, self.stage, leaf.direction);
        let only_passed_on = leaf.root.vertices.is_some()
            && leaf.direction == Direction::Input
            && semantics::find(semantic, Stage::Vertex, Direction::Output).is_ok();
        let Some(value) = (if found.is_err() && only_passed_on { None } else { found? }) else { return Ok(()) };
        let (element, count) = if let Shape::Array(element, length) = types.get(leaf.ty) {
            (element, length.count().unwrap_or(0))
        } else {
            (leaf.ty, 1)
        };
        let room = value.array.map_or(value.components, |length| if length == 0 { 8 } else { length });
        let fits = types.lanes(element).is_some_and(|(scalar, lanes)| {
            let is_index = value.scalar.is_integer() && scalar.is_float();
            lanes * count <= room
                && (element == leaf.ty || value.array.is_some())
                && !is_index
                && (scalar != Scalar::Bool || !value.scalar.is_float())
        });
        self.check_position(leaf, value, semantic)?;
        if !fits {
            let own = if room > 1 {
                format!("up to {room} of `{}`", value.scalar.name())
            } else {
                format!("one `{}`", value.scalar.name())
            };
            return Err(Report::new(
                Code::SystemValue,
                leaf.span,
                format!("`{}` can't be a `{}`: it holds {own}", value.name, types.show(leaf.ty)),
            )
            .into());
        }
        let builtin = if value.builtin == BuiltIn::BaryCoordKHR && leaf.flags.contains(Flags::NOPERSPECTIVE) {
            BuiltIn::BaryCoordNoPerspKHR
        } else {
            value.builtin
        };
        leaf.systems.push(System { semantic: semantic.clone(), value, builtin, counts: true });
        let modes: &[_] = match value.name {
            "SV_Depth" => &[ExecutionMode::DepthReplacing],
            "SV_DepthGreaterEqual" => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthGreater],
            "SV_DepthLessEqual" => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthLess],
            "SV_StencilRef" => &[ExecutionMode::StencilRefReplacingEXT],
            _ => &[],
        };
        self.modes.extend(modes.iter().map(|&mode| (mode, None)));
        Ok(())
    }

    /// Whether the leaf is in the arrays that its system value has an element in, and in no other.
    fn check_position(&self, leaf: &Leaf, value: &SystemValue, semantic: &Semantic) -> Result<(), Box<Report>> {
        let array = leaf.root.vertices.map(|_| if leaf.root.per_primitive { "primitives" } else { "vertices" });
        let (name, wanted) = (value.name, if value.is_per_vertex() { "vertices" } else { "primitives" });
        let (span, message) = match (self.stage, leaf.direction) {
            _ if !leaf.arrays.is_empty() => {
                (leaf.span, format!("there is only one `{name}`, but `{}` is inside an array", leaf.path))
            }
            (Stage::Mesh, Direction::Output) if array != Some(wanted) => {
                (semantic.span, format!("a mesh shader writes `{name}` in its `out {wanted}` array"))
            }
            (Stage::Hull, _) | (Stage::Domain | Stage::Geometry, Direction::Input)
                if value.is_per_vertex() && array.is_none() =>
            {
                (
                    semantic.span,
                    format!("each vertex has its own `{name}`, but `{}` is not part of a vertex", leaf.path),
                )
            }
            _ => return Ok(()),
        };
        Err(Report::new(Code::SystemValue, span, message).into())
    }

    pub fn merge_system_values(&mut self, reports: &mut Reports) {
        fn uses_of(leaf: &Leaf) -> impl Iterator<Item = semantics::Use<'_>> {
            let (path, direction, visible) = (&leaf.path, leaf.direction, !leaf.root.hidden);
            leaf.systems.iter().map(move |it| semantics::Use {
                path,
                semantic: &it.semantic,
                value: it.value,
                builtin: it.builtin,
                direction,
                visible,
            })
        }
        let inputs = || self.leaves.iter().filter(|it| it.direction == Direction::Input).flat_map(|it| &it.systems);
        for system in inputs().filter(|it| it.value.array == Some(0)) {
            let declares =
                |index| inputs().any(|it| it.builtin == system.builtin && it.semantic.index.unwrap_or(0) == index);
            if let Some(missing) = (0..system.semantic.index.unwrap_or(0)).find(|&index| !declares(index)) {
                let name = system.value.name;
                reports
                    .add(
                        Code::StageMismatch,
                        system.semantic.span,
                        format!("this reads the place of `{name}{missing}`, which isn't declared here"),
                    )
                    .note("distances pack into one array, so declare the same ones as the stage before");
            }
        }
        let counts = semantics::merge(&self.leaves.iter().flat_map(uses_of).collect::<Vec<_>>(), &self.name, reports);
        self.leaves
            .iter_mut()
            .flat_map(|leaf| &mut leaf.systems)
            .zip(counts)
            .for_each(|(system, counts)| system.counts = counts);
    }
}
