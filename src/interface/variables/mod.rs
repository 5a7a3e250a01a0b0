//! Replaces the addresses that stand for the interface with real variables: one for each user leaf, and one for each
//! builtin and direction, however many leaves and library functions use it.

mod blending;
mod builtins;

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, StorageClass};

use super::leaves::{Leaf, Tree, Varyings};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::*;
use crate::lang::Target;
use crate::lang::semantics::Direction;
use crate::lang::{BinaryOp, Flags, Scalar, Stage, UnaryOp};
use crate::passes;

struct Connector<'c> {
    varyings: &'c mut Varyings,
    target: &'c Target,
    reports: &'c mut Reports,
    builtins: FxHashMap<(BuiltIn, Direction), GlobalId>,
    stage_variables: FxHashMap<(StorageClass, Ty), GlobalId>,
    /// For each operation on an input itself: the input's address, and a copy of the selection that led to the operand.
    origins: FxHashMap<Value, (Value, Value)>,
}

pub fn touches_interface(b: &Builder, function: FunctionId) -> bool {
    let stands_in = |value: &Value| {
        matches!(
            b[*value].op,
            Op::Varying(_)
                | Op::Builtin(_)
                | Op::StageVariable(_)
                | Op::StreamVertex
                | Op::WorkgroupSize
                | Op::AtVertex
        )
    };
    let mut touches = false;
    b.functions[function.index()].body.for_each_instruction(&mut |value| {
        touches |= stands_in(&value)
            || b[value].args.iter().any(stands_in)
            || b.template(value).is_some_and(Template::interpolates)
    });
    touches
}

/// Gives the variables that are declared even if no code touches them.
pub fn connect(
    b: &mut Builder,
    functions: &[FunctionId],
    varyings: &mut Varyings,
    target: &Target,
    reports: &mut Reports,
) -> Vec<GlobalId> {
    let errors = reports.error_count();
    let mut connector = Connector {
        varyings,
        target,
        reports,
        builtins: Default::default(),
        stage_variables: Default::default(),
        origins: Default::default(),
    };
    let instructions: Vec<_> =
        functions.iter().flat_map(|function| b.functions[function.index()].body.instructions()).collect();
    instructions.into_iter().for_each(|value| connector.trace(b, value));
    let mut always_declared = Vec::new();
    for (index, leaf) in connector.varyings.leaves.clone().into_iter().enumerate() {
        if !is_always_declared(&leaf, connector.varyings.stage) {
            continue;
        }
        always_declared.extend(leaf.is_user.then(|| connector.user_variable(b, index)));
        always_declared.extend(leaf.systems.iter().map(|system| connector.system_variable(b, &leaf, system)));
    }
    if connector.reports.error_count() == errors {
        passes::rewrite(b, functions, "the interface", &mut connector);
    }
    always_declared
}

fn is_always_declared(leaf: &Leaf, stage: Stage) -> bool {
    match (leaf.direction, stage) {
        (Direction::Output, _) => true,
        // As in slangc, a hull shader takes its whole patch.
        (_, Stage::Hull) => leaf.is_user && leaf.root.vertices.is_some(),
        (_, Stage::Fragment) => leaf.asks_for_each_sample(),
        _ => false,
    }
}

fn class_of(direction: Direction) -> StorageClass {
    if direction == Direction::Input { StorageClass::Input } else { StorageClass::Output }
}

fn needs_flat(types: &Types, ty: Ty) -> bool {
    types.scalar_of(types.innermost(ty)).is_none_or(|scalar| scalar.is_integer() || scalar == Scalar::F64)
}

/// Converts between a leaf's type and the type of its variable.
fn restore(b: &mut Builder, value: Value, ty: Ty, transposed: bool) -> Value {
    match b.types.get(ty) {
        Shape::Array(..) if b[value].ty != ty || transposed => b.build_parts(ty, |b, index, part| {
            let element = b.extract_at(value, index);
            restore(b, element, part, transposed)
        }),
        Shape::Matrix(..) if transposed && b.types.is_native_matrix(ty) => b.transpose(value),
        _ => b.convert(value, ty),
    }
}

/// The type of the place that `address` is so many steps inside.
fn type_before(b: &Builder, address: Value, steps: usize) -> Ty {
    let outer = (0..steps).fold(address, |inner, _| b[inner].args[0]);
    b.types.pointee(b[outer].ty)
}

impl Connector<'_> {
    /// The part of the tree that a path leads to, the indices of the arrays on the way, and the rest of the path.
    fn follow(&self, b: &Builder, address: Value) -> Option<(Tree, Values, Values)> {
        let (root, mut path) = b.path_of(address);
        path.iter_mut().for_each(|index| *index = b.resolve(*index));
        let root = if b[root].op == Op::StreamVertex {
            self.varyings.stream.filter(|&it| b[it].ty == b[root].ty)?
        } else {
            root
        };
        let Op::Varying(number) = b[root].op else { return None };
        let (mut tree, mut indices) = (&self.varyings.trees[number as usize / 2], Values::new());
        for (step, &index) in path.iter().enumerate() {
            match tree {
                Tree::Parts(parts) if let Some(part) = b.index_of(index).and_then(|at| parts.get(at as usize)) => {
                    tree = part
                }
                Tree::Array(inner) => {
                    indices.push(index);
                    tree = inner;
                }
                _ => return Some((tree.clone(), indices, path[step..].into())),
            }
        }
        Some((tree.clone(), indices, Values::new()))
    }

    /// Finds the input behind an operation that needs the variable and not its value.
    fn trace(&mut self, b: &mut Builder, value: Value) {
        let at_vertex = b[value].op == Op::AtVertex;
        if !at_vertex && !b.template(value).is_some_and(Template::interpolates) {
            return;
        }
        let (name, span) = (if at_vertex { "GetAttributeAtVertex" } else { "EvaluateAttribute" }, b[value].span);
        if at_vertex && b.constant_of(b[value].args[1]).is_some_and(|vertex| !(0..3).contains(&vertex.integer())) {
            self.reports.add(Code::Bounds, span, "a primitive's vertices are 0, 1 and 2");
        }
        let mut source = b[value].args[0];
        while matches!(b[source].op, Op::Extract | Op::Shuffle(_))
            && b[source].args.last().is_some_and(|&last| b[last].op.is_constant() || last == b[source].args[0])
        {
            source = b[source].args[0];
        }
        let found = (b[source].op == Op::Load && self.varyings.stage == Stage::Fragment)
            .then(|| self.follow(b, b[source].args[0]))
            .flatten();
        let Some((tree, ..)) = found else {
            self.reports.add(
                Code::Origin,
                span,
                format!("`{name}` needs an input of a fragment shader, not a value computed from one"),
            );
            return;
        };
        let (address, selection) = (b[source].args[0], snapshot(b, b[value].args[0]));
        self.origins.insert(value, (snapshot(b, address), selection));
        let mut pending = vec![tree];
        while let Some(tree) = pending.pop() {
            match tree {
                Tree::Leaf(index) if let Some(system) = self.varyings.leaves[index].systems.first() => {
                    system.refuse_per_vertex(name, span, self.reports);
                }
                Tree::Leaf(index) if !self.varyings.leaves[index].is_user => drop(self.reports.add(
                    Code::Origin,
                    span,
                    format!("`{name}` can't read a value that no fragment shader receives"),
                )),
                Tree::Leaf(index) if self.varyings.leaves[index].flags.contains(Flags::PER_PRIMITIVE) => {
                    self.reports.add(Code::Origin, span, format!("`{name}` can't read an input that is per primitive"));
                }
                Tree::Leaf(index) if at_vertex => {
                    let leaf = &mut self.varyings.leaves[index];
                    let stored = leaf.stored_type(&mut b.types, leaf.ty);
                    leaf.is_blended |=
                        !leaf.flags.intersects(Flags::FLAT | Flags::PERVERTEX) && !needs_flat(&b.types, stored);
                    leaf.read_at_vertices();
                }
                Tree::Parts(fields) if at_vertex => pending.extend(fields),
                Tree::Array(inner) if at_vertex => pending.push(*inner),
                Tree::Leaf(_) | Tree::Empty => {}
                _ => drop(self.reports.add(Code::Origin, span, format!("`{name}` needs a scalar or a vector"))),
            }
        }
    }

    fn user_variable(&mut self, b: &mut Builder, index: usize) -> GlobalId {
        let leaf = &self.varyings.leaves[index];
        if let Some(known) = leaf.variable {
            return known;
        }
        let stored = leaf.stored_type(&mut b.types, leaf.ty);
        let vertices = leaf.root.vertices.or(leaf.gains_vertices.then_some(3));
        let ty = leaf
            .arrays
            .iter()
            .rev()
            .copied()
            .chain(vertices)
            .fold(stored, |element, count| b.types.array(element, count));
        let mut decorations = self.qualifiers(leaf, needs_flat(&b.types, stored), true);
        let numbers = [
            (Decoration::Location, leaf.location),
            (Decoration::Index, leaf.index),
            (Decoration::Component, leaf.component),
        ];
        decorations.extend(numbers.into_iter().filter(|number| number.1.is_some()));
        let name = if leaf.path.split('.').next() == Some(&self.varyings.name) {
            format!("entryPointParam_{}", leaf.path)
        } else {
            leaf.path.clone()
        };
        let variable = b.add_global(Field { span: leaf.span, ..Field::plain(name, ty) }, class_of(leaf.direction));
        b.globals[variable.index()].decorations = decorations;
        *self.varyings.leaves[index].variable.insert(variable)
    }

    /// Interpolation only counts on a fragment's inputs, where integers must be flat (VUID-StandaloneSpirv-Flat-04744).
    fn qualifiers(&self, leaf: &Leaf, is_integer: bool, is_user: bool) -> Vec<(Decoration, Option<u32>)> {
        let interpolated = (self.varyings.stage, leaf.direction) == (Stage::Fragment, Direction::Input);
        let has = |flag| interpolated && leaf.flags.contains(flag) && !leaf.flags.contains(Flags::PERVERTEX);
        let per_vertex = interpolated && is_user && leaf.flags.contains(Flags::PERVERTEX);
        let flat = has(Flags::FLAT) && is_user || interpolated && is_integer;
        let all = [
            (Decoration::Flat, flat),
            (Decoration::NoPerspective, has(Flags::NOPERSPECTIVE) && is_user && !flat),
            (Decoration::Centroid, has(Flags::CENTROID) && !has(Flags::SAMPLE)),
            (Decoration::Sample, has(Flags::SAMPLE)),
            (Decoration::PerVertexKHR, per_vertex),
            (Decoration::Patch, leaf.root.patch && is_user),
            (Decoration::PerPrimitiveEXT, leaf.root.per_primitive || has(Flags::PER_PRIMITIVE) && is_user),
            (
                Decoration::Invariant,
                leaf.direction == Direction::Output && leaf.flags.intersects(Flags::INVARIANT | Flags::PRECISE),
            ),
        ];
        all.into_iter().filter(|it| it.1).map(|it| (it.0, None)).collect()
    }

    fn user_address(&mut self, b: &mut Builder, index: usize, indices: &[Value], vertex: Option<Value>) -> Value {
        let variable = self.user_variable(b, index);
        let (whole, first) = (
            b.global(variable),
            self.varyings.leaves[index].gains_vertices.then(|| vertex.unwrap_or_else(|| b.uint(0))),
        );
        first.iter().chain(indices).fold(whole, |address, &index| b.access(address, index))
    }

    fn read(&mut self, b: &mut Builder, tree: &Tree, ty: Ty, indices: &[Value], vertex: Option<Value>) -> Value {
        match tree {
            Tree::Parts(fields) => {
                b.build_parts(ty, |b, index, part| self.read(b, &fields[index as usize], part, indices, vertex))
            }
            Tree::Array(inner) => b.build_parts(ty, |b, index, part| {
                let indices = [indices, &[b.uint(index)]].concat();
                self.read(b, inner, part, &indices, vertex)
            }),
            &Tree::Leaf(index) => {
                let leaf = self.varyings.leaves[index].clone();
                if !leaf.is_user {
                    return leaf
                        .systems
                        .first()
                        .map(|system| self.read_system(b, &leaf, system, indices))
                        .unwrap_or_else(|| b.zero(ty));
                }
                let stored = if leaf.is_blended && vertex.is_none() {
                    self.read_blended(b, index, indices)
                } else {
                    let address = self.user_address(b, index, indices, vertex);
                    b.load(address)
                };
                restore(b, stored, ty, leaf.transposed && b.types.has_native_matrix(ty))
            }
            Tree::Empty => b.zero(ty),
        }
    }

    fn read_at(&mut self, b: &mut Builder, address: Value, vertex: Option<Value>) -> Option<Value> {
        let (tree, indices, rest) = self.follow(b, address)?;
        let whole = self.read(b, &tree, type_before(b, address, rest.len()), &indices, vertex);
        Some(rest.into_iter().fold(whole, |whole, index| b.extract(whole, index)))
    }

    fn write(&mut self, b: &mut Builder, tree: &Tree, indices: &[Value], value: Value) {
        match tree {
            _ if b[value].op == Op::Undefined => {}
            Tree::Parts(_) | Tree::Array(_) => {
                for index in 0..b.types.part_count(b[value].ty).unwrap_or(0) {
                    let (part, position) = (b.extract_at(value, index), b.uint(index));
                    match tree {
                        Tree::Parts(fields) => self.write(b, &fields[index as usize], indices, part),
                        Tree::Array(inner) => self.write(b, inner, &[indices, &[position]].concat(), part),
                        _ => unreachable!("it is one of the two"),
                    }
                }
            }
            &Tree::Leaf(index) => {
                let leaf = self.varyings.leaves[index].clone();
                leaf.systems
                    .iter()
                    .filter(|system| system.counts)
                    .for_each(|system| self.write_system(b, &leaf, system, indices, value));
                for index in (index..=index + leaf.copies).filter(|_| leaf.is_user) {
                    let address = self.user_address(b, index, indices, None);
                    let stored = restore(
                        b,
                        value,
                        b.types.pointee(b[address].ty),
                        leaf.transposed && b.types.has_native_matrix(leaf.ty),
                    );
                    b.store(address, stored);
                }
            }
            Tree::Empty => {}
        }
    }

    fn write_at(&mut self, b: &mut Builder, address: Value, value: Value) -> Option<Value> {
        let (tree, indices, rest) = self.follow(b, address)?;
        match tree {
            Tree::Leaf(index) if !rest.is_empty() => self.write_part(b, index, &indices, &rest, value),
            _ => self.write(b, &tree, &indices, value),
        }
        Some(value)
    }

    /// A mesh shader can't read its outputs (VUID-StandaloneSpirv-MeshEXT-07107), so a part is written scalar by scalar.
    fn write_part(&mut self, b: &mut Builder, index: usize, indices: &[Value], path: &[Value], value: Value) {
        if let Some(count) = b.types.part_count(b[value].ty) {
            for at in 0..count {
                let (part, at) = (b.extract_at(value, at), b.uint(at));
                self.write_part(b, index, indices, &[path, &[at]].concat(), part);
            }
            return;
        }
        let store = |b: &mut Builder, whole: Value, path: &[Value], value: Value| {
            let address = path.iter().fold(whole, |address, &at| b.access(address, at));
            let value = b.convert(value, b.types.pointee(b[address].ty));
            b.store(address, value);
        };
        let leaf = self.varyings.leaves[index].clone();
        for system in leaf.systems.iter().filter(|system| system.counts) {
            let (address, start) = self.system_address(b, &leaf, system, indices);
            let (mut at, mut ty) = (b.uint(0), leaf.ty);
            for &step in path {
                let (count, step) = (b.types.part_count(ty).unwrap_or(1), b.convert(step, Ty::UINT));
                let count = b.uint(count);
                let outer = b.binary(BinaryOp::Mul, at, count);
                (at, ty) = (b.binary(BinaryOp::Add, outer, step), b.types.part(ty, 0));
            }
            let (start, one) = (b.uint(start), b.uint(1));
            let (at, mut value) = (b.binary(BinaryOp::Add, at, start), value);
            if self.flips(system) {
                let (is_y, flipped) = (b.binary(BinaryOp::Eq, at, one), b.unary(UnaryOp::Negate, value));
                value = b.select(is_y, flipped, value);
            }
            store(b, address, &[at], value);
        }
        for index in (index..=index + leaf.copies).filter(|_| leaf.is_user) {
            let (address, mut path) = (self.user_address(b, index, indices, None), path.to_vec());
            if leaf.transposed
                && b.types.has_native_matrix(leaf.ty)
                && let [.., row, column] = &mut path[..]
            {
                std::mem::swap(row, column);
            }
            store(b, address, &path, value);
        }
    }

    /// Repeats on `whole` the selection that led from an input to `part`.
    fn select_like(b: &mut Builder, part: Value, whole: Value) -> Value {
        let Instruction { op, ty, args, .. } = b[part].clone();
        match op {
            Op::Extract | Op::Shuffle(_) => {
                let inner = Self::select_like(b, args[0], whole);
                b.emit(op, ty, &[inner, if op == Op::Extract { args[1] } else { inner }])
            }
            _ => whole,
        }
    }

    fn traced(&mut self, b: &mut Builder, value: Value, origin: Value, operand: Value) -> Option<Value> {
        let Instruction { op, args, .. } = b[value].clone();
        let whole = if op == Op::AtVertex {
            self.read_at(b, origin, Some(args[1]))?
        } else {
            let (Tree::Leaf(index), indices, rest) = self.follow(b, origin)? else { return None };
            if self.varyings.leaves[index].flags.contains(Flags::PERVERTEX) {
                let what = "interpolating an input again that is also read at its vertices";
                self.reports.push(Report::unsupported(b[value].span, what));
                return Some(b.undefined(b[value].ty));
            }
            let interpolate = |b: &mut Builder, address: Value| {
                b.emit(op, b.types.pointee(b[address].ty), &[&[address], &args[1..]].concat())
            };
            // A matrix may be stored transposed, so it is interpolated whole, a vector at a time.
            match (0..=rest.len()).find(|&steps| b.types.is_native_matrix(type_before(b, origin, steps))) {
                Some(steps) => {
                    let (outside, inside) = rest.split_at(rest.len() - steps);
                    let matrix = self.user_address(b, index, &[&indices, outside].concat(), None);
                    let stored = b.build_parts(b.types.pointee(b[matrix].ty), |b, at, _| {
                        let vector = b.access_at(matrix, at);
                        interpolate(b, vector)
                    });
                    let whole =
                        restore(b, stored, type_before(b, origin, steps), self.varyings.leaves[index].transposed);
                    inside.iter().fold(whole, |whole, &index| b.extract(whole, index))
                }
                None => {
                    let address = self.user_address(b, index, &[indices, rest].concat(), None);
                    interpolate(b, address)
                }
            }
        };
        Some(Self::select_like(b, operand, whole))
    }
}

/// Copies a chain of accesses or extractions, since the rewrite turns the originals into aliases.
fn snapshot(b: &mut Builder, value: Value) -> Value {
    let Instruction { op, ty, mut args, .. } = b[value].clone();
    match op {
        Op::Access | Op::Extract | Op::Shuffle(_) => args[0] = snapshot(b, args[0]),
        Op::Load => {}
        _ => return value,
    }
    b.create(op, ty, &args)
}

impl Rewrite for Connector<'_> {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        if let Some(&(origin, operand)) = self.origins.get(&value) {
            return self.traced(b, value, origin, operand);
        }
        let Instruction { op, ty, args, span } = b[value].clone();
        match (op, args.first().map(|&first| b[b.root_of(first)].op)) {
            (Op::Load, Some(Op::Varying(_))) => return self.read_at(b, args[0], None),
            (Op::Load, Some(Op::Builtin(builtin))) if b[args[0]].op != Op::Access => {
                self.require_input(builtin, span);
                return Some(self.read_builtin(b, builtin, ty));
            }
            (Op::Store, Some(Op::Varying(_) | Op::StreamVertex)) => {
                let written = self.write_at(b, args[0], args[1]);
                if written.is_none() {
                    self.reports.add(
                        Code::Stage,
                        span,
                        "this is not the output stream of the geometry shader that reaches it",
                    );
                }
                return Some(args[1]);
            }
            _ => {}
        }
        for (index, &arg) in args.iter().enumerate() {
            b.values[value.index()].args[index] = match b[arg].op {
                Op::StageVariable(class) => {
                    let ty = b.types.pointee(b[arg].ty);
                    let variable = *self
                        .stage_variables
                        .entry((class, ty))
                        .or_insert_with(|| b.add_global(Field { span, ..Field::plain("payload", ty) }, class));
                    b.global(variable)
                }
                Op::Builtin(builtin) => {
                    self.require_input(builtin, span);
                    let variable = self.builtin(b, builtin, Direction::Input, b.types.pointee(b[arg].ty));
                    b.global(variable)
                }
                _ => continue,
            };
        }
        (op == Op::WorkgroupSize).then(|| self.workgroup_size(b, ty, span))
    }
}

impl Connector<'_> {
    fn workgroup_size(&mut self, b: &mut Builder, ty: Ty, span: crate::source::Span) -> Value {
        let Some(sizes) = self.varyings.workgroup else {
            self.reports.add(Code::Stage, span, format!("{} has no workgroup", self.varyings.stage.a_shader()));
            return b.undefined(ty);
        };
        b.compose(ty, &sizes)
    }
}
