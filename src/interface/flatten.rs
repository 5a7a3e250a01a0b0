//! Takes a parameter, a result or a file-scope varying apart into leaves.

use spirv::Decoration;

use super::leaves::{Leaf, Root, Tree, Varyings};
use super::{capture, systems};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{Field, Length, Shape, Ty, Types};
use crate::lang::semantics::Direction;
use crate::lang::{Decorated, EntryRules, Flags, Semantic, Stage};
use crate::layout::Layouts;
use crate::limits;
use crate::source::Span;

const INHERITED_FLAGS: Flags = Flags::INTERPOLATION
    .union(Flags::MATRIX_ORDER)
    .union(Flags::INVARIANT)
    .union(Flags::PRECISE)
    .union(Flags::PER_PRIMITIVE)
    .union(Flags::RELAXED);

pub struct Flattener<'f> {
    pub types: &'f Types,
    pub varyings: &'f mut Varyings,
    pub reports: &'f mut Reports,
    pub rules: EntryRules,
    pub layouts: &'f Layouts,
    pub direction: Direction,
    pub root: Root,
    /// Where in its buffer the next leaf is captured, if it is.
    pub captured_at: Option<u32>,
}

/// What a leaf inherits from the fields around it.
#[derive(Clone, Default)]
struct Inherited {
    path: String,
    span: Span,
    flags: Flags,
    arrays: Vec<u32>,
    semantics: Vec<Semantic>,
    index: Option<u32>,
    component: Option<u32>,
    anchor: Option<Anchor>,
    decorations: Vec<Decorated>,
}

/// An explicit location, which the first leaf inside takes and the others follow.
#[derive(Clone, Copy)]
struct Anchor {
    location: u32,
    declared_at: Span,
    first_leaf: usize,
}

/// An offset isn't handed down, since each leaf gets its own.
fn overridden(outer: &[Decorated], own: &[Decorated]) -> Vec<Decorated> {
    let kept = outer.iter().filter(|it| own.iter().all(|other| other.decoration != it.decoration));
    kept.chain(own).filter(|it| it.decoration != Decoration::Offset).copied().collect()
}

impl Flattener<'_> {
    /// Gives the index of its tree.
    pub fn add(mut self, field: &Field) -> u32 {
        let tree = self.field(field, &mut Inherited { span: field.span, ..Inherited::default() });
        self.varyings.trees.push(if self.root.vertices.is_some() { Tree::Array(Box::new(tree)) } else { tree });
        self.varyings.trees.len() as u32 - 1
    }

    fn field(&mut self, field: &Field, outer: &mut Inherited) -> Tree {
        let notes = &field.notes;
        if notes.component.is_some() && self.types.lanes(self.types.innermost(field.ty)).is_none() {
            let message = "only scalars, vectors and arrays of them can have a component";
            self.reports.add(Code::Location, field.span, message);
        }
        let first_leaf = self.varyings.leaves.len();
        let anchor = notes.location.map(|location| Anchor { location, declared_at: field.span, first_leaf });
        // A semantic on a struct numbers all that is inside it, whatever those say themselves.
        let is_numbered = !outer.semantics.is_empty() && !notes.semantics.iter().any(Semantic::is_system);
        let mut inner = Inherited {
            path: if outer.path.is_empty() { field.name.clone() } else { [&outer.path, ".", &field.name].concat() },
            span: field.span.or(outer.span),
            flags: outer.flags | notes.flags & INHERITED_FLAGS,
            arrays: outer.arrays.clone(),
            semantics: if is_numbered { std::mem::take(&mut outer.semantics) } else { notes.semantics.clone() },
            index: notes.index.or(outer.index),
            component: notes.component,
            anchor: anchor.or(outer.anchor),
            decorations: overridden(&outer.decorations, &notes.decorations),
        };
        let was_captured = self.captured_at.is_some();
        self.captured_at = notes.decorated(Decoration::Offset).or(self.captured_at);
        let tree = self.descend(field.ty, &mut inner);
        self.captured_at.take_if(|_| !was_captured);
        if is_numbered {
            outer.semantics = inner.semantics;
        }
        tree
    }

    fn descend(&mut self, ty: Ty, inherited: &mut Inherited) -> Tree {
        let types = self.types;
        match types.get(ty) {
            _ if !types.has_data(ty) => Tree::Empty,
            Shape::Struct(_) => {
                Tree::Parts(types.fields(ty).iter().map(|field| self.field(field, inherited)).collect())
            }
            Shape::Array(element, Length::Fixed(count)) if types.is_struct(types.innermost(ty)) => {
                if self.rules.locates_by_element && types.piece_count(ty) <= limits::LOCATIONS {
                    return self.elements(element, count, inherited);
                }
                inherited.arrays.push(count);
                Tree::Array(Box::new(self.descend(element, inherited)))
            }
            Shape::Array(_, Length::Specialized(..)) => {
                let what = "a varying array whose length is a specialisation constant";
                self.reports.push(Report::unsupported(inherited.span, what));
                Tree::Empty
            }
            _ => self.leaf(ty, inherited),
        }
    }

    fn elements(&mut self, element: Ty, count: u32, inherited: &mut Inherited) -> Tree {
        let path = inherited.path.clone();
        let mut parts = Vec::new();
        for index in 0..count {
            inherited.path = format!("{path}[{index}]");
            parts.push(self.descend(element, inherited));
        }
        Tree::Parts(parts)
    }

    fn leaf(&mut self, ty: Ty, inherited: &mut Inherited) -> Tree {
        let mut leaf = self.new_leaf(ty, inherited);
        if leaf.flags.contains(Flags::PERVERTEX) && self.varyings.is_interpolated(&leaf) {
            leaf.read_at_vertices();
        }
        if let Some(next) = &mut self.captured_at {
            *next = capture::place(self.types, &mut leaf, *next);
        }
        let copies = self.bind_semantics(&mut leaf, inherited);
        if leaf.is_user && leaf.direction == Direction::Input {
            leaf.systems.clear();
        }
        self.check_stage(&leaf);
        self.check_qualifiers(&leaf);
        let index = self.varyings.leaves.len();
        self.varyings.leaves.push(Leaf { copies: copies.len(), ..leaf });
        self.varyings.leaves.extend(copies);
        Tree::Leaf(index)
    }

    fn new_leaf(&self, ty: Ty, inherited: &Inherited) -> Leaf {
        let leaves = &self.varyings.leaves;
        let follows = inherited.anchor.and_then(|it| (it.first_leaf..leaves.len()).rfind(|&at| leaves[at].is_user));
        Leaf {
            path: inherited.path.clone(),
            span: inherited.span,
            declared_at: inherited.anchor.map_or(Span::default(), |anchor| anchor.declared_at),
            ty,
            arrays: inherited.arrays.clone(),
            direction: self.direction,
            root: self.root,
            flags: inherited.flags,
            systems: Vec::new(),
            is_user: inherited.semantics.is_empty(),
            semantic: None,
            copies: 0,
            location: inherited.anchor.filter(|_| follows.is_none()).map(|anchor| anchor.location),
            index: inherited.index,
            component: inherited.component,
            follows,
            group: self.varyings.trees.len(),
            transposed: !self.layouts.is_row_major(inherited.flags) && self.types.has_native_matrix(ty),
            gains_vertices: false,
            is_blended: false,
            decorations: inherited.decorations.clone(),
            variable: None,
        }
    }

    /// Gives a copy of the leaf for each further semantic that needs a location, and numbers the semantics onward.
    fn bind_semantics(&mut self, leaf: &mut Leaf, inherited: &mut Inherited) -> Vec<Leaf> {
        let is_array = matches!(self.types.get(leaf.ty), Shape::Array(..));
        let numbers = self.types.part_count(leaf.ty).filter(|_| is_array).unwrap_or(1);
        let mut copies = Vec::new();
        for semantic in &mut inherited.semantics {
            let needs_a_copy = leaf.semantic.is_some() && (!semantic.is_system() || semantic.is("SV_Target"));
            let bound = if needs_a_copy {
                let follows = inherited.anchor.map(|_| self.varyings.leaves.len() + copies.len());
                copies.push_mut(Leaf { systems: Vec::new(), semantic: None, location: None, follows, ..leaf.clone() })
            } else {
                &mut *leaf
            };
            if let Err(report) = systems::bind(self.types, self.rules, self.varyings.stage, bound, semantic) {
                self.reports.push(*report);
            }
            semantic.index = Some(semantic.index.unwrap_or(0) + numbers);
        }
        copies
    }

    fn check_stage(&mut self, leaf: &Leaf) {
        let stage = self.varyings.stage;
        let is_mesh_output = stage == Stage::Mesh && leaf.root.vertices.is_some();
        let has_locations = is_mesh_output || !stage.traces_rays() && !stage.has_workgroups();
        if leaf.is_user && !has_locations {
            let word = if leaf.direction == Direction::Input { "inputs" } else { "outputs" };
            let message =
                format!("{} has no {word} of its own, and `{}` is not a system value", stage.a_shader(), leaf.path);
            self.reports
                .add(Code::EntryPoint, leaf.span, message)
                .note("mark a parameter `uniform` if the host sets it");
        }
    }

    fn check_qualifiers(&mut self, leaf: &Leaf) {
        let is_per_vertex = leaf.flags.contains(Flags::PERVERTEX);
        if let Some(system) = leaf.systems.first().filter(|_| is_per_vertex && self.varyings.is_interpolated(leaf)) {
            self.reports.push(system.refusal_per_vertex("pervertex", leaf.span));
        }
        let why = match leaf.direction {
            _ if !leaf.flags.contains(Flags::PER_PRIMITIVE) => return,
            Direction::Output if !leaf.root.per_primitive => {
                "is per primitive, but isn't in a mesh shader's `out primitives`"
            }
            _ if is_per_vertex => "can't be both per primitive and per vertex",
            _ => return,
        };
        self.reports.add(Code::Modifier, leaf.span, format!("`{}` {why}", leaf.path));
    }
}
