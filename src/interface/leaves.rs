//! Leaves, the one model of what an entry point takes and gives: each is a scalar, a vector, a matrix or an array of
//! those, with its path, span and inherited qualifiers.

use std::ops::Range;

use spirv::{BuiltIn, Decoration};

use crate::diagnostics::{Code, Report};
use crate::ir::{GlobalId, Shape, Ty, Types, Value};
use crate::lang::semantics::{Direction, SystemValue};
use crate::lang::{Decorated, Flags, Scalar, Semantic, Stage};
use crate::source::Span;

pub struct Varyings {
    pub stage: Stage,
    pub leaves: Vec<Leaf>,
    /// One for each parameter, result and file-scope varying. `Op::Varying` has the index.
    pub trees: Vec<Tree>,
    /// The address that stands for a geometry shader's outputs.
    pub stream: Option<Value>,
    /// The variables at file scope that are no copies, each with the address that it stands for.
    pub in_place: Vec<(GlobalId, Value)>,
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
    /// It holds matrices that travel as their columns.
    pub transposed: bool,
    /// Its variable has an element for each vertex of the primitive, which its own type lacks.
    pub gains_vertices: bool,
    /// It is interpolated, but the device gives only its vertices' values, so a plain read must blend them.
    pub is_blended: bool,
    /// Those of transform feedback and streams, or of inline SPIR-V.
    pub decorations: Vec<Decorated>,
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
    /// The code reads and writes it in place.
    pub is_in_place: bool,
}

/// A leaf's use of a system value.
#[derive(Clone, Debug)]
pub struct System {
    pub semantic: Semantic,
    pub value: &'static SystemValue,
    pub builtin: BuiltIn,
    /// False for an output that a later one replaces.
    pub counts: bool,
}

/// What a leaf has in each of its locations, and how many those are.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub scalar: Scalar,
    pub components: u32,
    pub locations: u32,
}

impl Varyings {
    /// Those with a location.
    pub fn users(&self, direction: Direction) -> impl Iterator<Item = &Leaf> {
        self.leaves.iter().filter(move |leaf| leaf.is_user && leaf.direction == direction)
    }

    pub fn is_interpolated(&self, leaf: &Leaf) -> bool {
        (self.stage, leaf.direction) == (Stage::Fragment, Direction::Input)
    }

    pub fn is_always_declared(&self, leaf: &Leaf) -> bool {
        match (leaf.direction, self.stage) {
            // `gl_out` has all the builtins, and some need a feature.
            (Direction::Output, _) => leaf.is_user || !leaf.root.is_in_place,
            // As in slangc, a hull shader takes its whole patch.
            (_, Stage::Hull) => leaf.is_user && leaf.root.vertices.is_some() && !leaf.root.is_in_place,
            (_, Stage::Fragment) => leaf.asks_for_each_sample(),
            _ => false,
        }
    }
}

impl Tree {
    pub fn leaves(&self) -> Vec<usize> {
        match self {
            Tree::Leaf(index) => vec![*index],
            Tree::Parts(parts) => parts.iter().flat_map(Tree::leaves).collect(),
            Tree::Array(element) => element.leaves(),
            Tree::Empty => Vec::new(),
        }
    }
}

impl System {
    /// `what` would read it at a vertex.
    pub fn refusal_per_vertex(&self, what: &str, span: Span) -> Report {
        let name = self.value.name;
        let mut report = Report::new(Code::Origin, span, format!("`{what}` can't read the system value `{name}`"));
        report
            .label(self.semantic.span, "this has no variable of its own")
            .note(format!("give it a second semantic in both stages, as in `: {name}, CLIP_POS`"));
        report
    }

    pub fn number(&self) -> u32 {
        self.semantic.index.unwrap_or(0)
    }

    /// Clip and cull distances of all numbers share one array.
    pub fn is_packed(&self) -> bool {
        self.value.array == Some(0)
    }
}

impl Leaf {
    pub fn decorated(&self, decoration: Decoration) -> Option<u32> {
        self.decorations.iter().find(|it| it.decoration == decoration)?.operand
    }

    pub fn read_at_vertices(&mut self) {
        self.flags |= Flags::PERVERTEX;
        self.gains_vertices |= self.root.vertices.is_none();
    }

    /// Whether a fragment shader with this input runs once for each sample, even if it makes no use of the value.
    pub fn asks_for_each_sample(&self) -> bool {
        self.flags.contains(Flags::SAMPLE)
            || self.systems.iter().any(|it| matches!(it.builtin, BuiltIn::SampleId | BuiltIn::SamplePosition))
    }

    /// The shape that it has in its variable: a `bool` or a pointer travels as an integer.
    pub fn stored_type(&self, types: &mut Types) -> Ty {
        self.stored_part(types, self.ty)
    }

    fn stored_part(&self, types: &mut Types, ty: Ty) -> Ty {
        let is_instance = self.semantic.as_ref().is_some_and(|it| it.is("SV_InstanceID"));
        match types.get(ty) {
            Shape::Array(element, length) => {
                let element = self.stored_part(types, element);
                types.intern(Shape::Array(element, length))
            }
            Shape::Pointer(..) => Ty::scalar(Scalar::U64),
            _ if is_instance || types.scalar_of(ty) == Some(Scalar::Bool) => types.with_scalar(ty, Scalar::I32),
            Shape::Matrix(scalar, rows, columns) if self.transposed => {
                types.intern(Shape::Matrix(scalar, columns, rows))
            }
            _ => ty,
        }
    }

    pub fn footprint(&self, types: &Types) -> Footprint {
        let mut ty = self.ty;
        let mut count = self.arrays.iter().copied().fold(1, u32::saturating_mul);
        while let Shape::Array(element, length) = types.get(ty) {
            count = count.saturating_mul(length.count().unwrap_or(1));
            ty = element;
        }
        let (scalar, components, vectors) = match types.get(ty) {
            Shape::Matrix(scalar, rows, columns) if self.transposed => (scalar, rows, columns),
            Shape::Matrix(scalar, rows, columns) => (scalar, columns, rows),
            Shape::Vector(scalar, components) => (scalar, components, 1),
            Shape::Scalar(scalar) => (scalar, 1, 1),
            _ => (Scalar::U64, 1, 1),
        };
        let for_each_vector = if scalar.bits() == 64 && components > 2 { 2 } else { 1 };
        Footprint { scalar, components, locations: count.saturating_mul(vectors * for_each_vector) }
    }

    pub fn locations(&self, types: &Types) -> Option<Range<u32>> {
        self.location.map(|first| first..first.saturating_add(self.footprint(types).locations))
    }

    pub fn covers(&self, types: &Types, location: u32) -> bool {
        self.locations(types).is_some_and(|own| own.contains(&location))
    }
}
