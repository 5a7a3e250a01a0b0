//! Entry points. Inputs become parameters and outputs the result, with one for each location of a matrix or an array.

use std::collections::BTreeMap;

use naga::{
    AddressSpace, Binding, Expression, FunctionArgument, FunctionResult, Interpolation, Sampling, StructMember,
};
use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, ExecutionMode, StorageClass};

use super::constants::sole_specialization;
use super::functions::callees_first;
use super::places::Place;
use super::{Expr, Result, Translator, Type, Variable};
use crate::interface::{Interface, Leaf};
use crate::ir::{BindingRange, GlobalId, Op, ResourceId, Ty};
use crate::lang::semantics::Direction;
use crate::lang::{Flags, Platform, Scalar, Stage};

/// The entry point in hand.
#[derive(Default)]
pub struct Entry {
    pub stage: Option<Stage>,
    /// The resource that it uses at each binding.
    pub bound: FxHashMap<(BindingRange, u32, u32), ResourceId>,
    has_flat_groups: bool,
    arguments: Vec<FunctionArgument>,
    /// The first argument of each input. `None` for one that is always zero here.
    inputs: FxHashMap<GlobalId, Option<u32>>,
    builtins: FxHashMap<BuiltIn, u32>,
    /// What other functions read the inputs from, and write the outputs to.
    shared: indexmap::IndexMap<Shared, Variable>,
    outputs: Vec<GlobalId>,
    locals: FxHashMap<GlobalId, Expr>,
    /// Whether a position is added to the outputs, since a vertex shader must have one.
    lacks_position: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shared {
    Varying(GlobalId),
    Argument(u32),
}

/// The end of a path.
pub fn short_name(path: &str) -> &str {
    let name = path.rsplit('.').next().unwrap_or(path);
    name.strip_prefix("gl_").unwrap_or(if name.starts_with("entryPointParam_") { "result" } else { name })
}

impl Translator<'_> {
    pub(super) fn entry_point(&mut self, interface: &Interface, index: usize) -> Result<()> {
        let (entry, stage) = (&interface.entry, self.stage_of(interface)?);
        let workgroup_size =
            if entry.stage == Stage::Compute { entry.default_workgroup.map(|size| size as u32) } else { [0; 3] };
        self.entry = Entry {
            stage: Some(entry.stage),
            has_flat_groups: workgroup_size[1..].iter().all(|&it| it < 2),
            ..Entry::default()
        };
        let early_depth_test = self.depth_test(interface)?;
        let result = self.declare_varyings(interface)?;
        for (callee, site) in callees_first(self.program, interface.functions[0], entry.span) {
            self.function(callee, site)?;
        }
        self.span = entry.span;
        self.body.is_entry = true;
        self.body.function.result = result;
        self.block(&self.program[interface.functions[0]].body, None)?;
        self.span = entry.span;
        let start = self.nested(Self::share_inputs)?;
        self.body.block.splice(..0, start);
        for (axis, &size) in entry.workgroup.iter().flatten().enumerate() {
            if let Some(constant) = sole_specialization(self.program, size) {
                self.specialization(constant)?;
                let id = self.program.specializations[constant as usize].id;
                self.directives.group_sizes.extend(self.is_override(constant).then_some(((index, axis), id)));
            }
        }
        let function = naga::Function { arguments: std::mem::take(&mut self.entry.arguments), ..self.finish_body() };
        self.module.entry_points.push(naga::EntryPoint {
            name: entry.name.clone(),
            stage,
            early_depth_test,
            workgroup_size,
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        // Those of a GLSL program are all called `main`.
        if self.module.entry_points[..index].iter().any(|other| other.name == entry.name) {
            self.module.entry_points[index].name = format!("{}_{}_{index}", entry.name, entry.stage);
        }
        Ok(())
    }

    fn depth_test(&self, interface: &Interface) -> Result<Option<naga::EarlyDepthTest>> {
        let mut test = None;
        for (mode, _) in interface.modes.iter() {
            use ExecutionMode::*;
            match mode {
                // The last three are only promises.
                OriginUpperLeft | DepthReplacing | DepthGreater | DepthLess | DepthUnchanged => {}
                EarlyFragmentTests if !self.platform.is_webgpu() => test = Some(naga::EarlyDepthTest::Force),
                EarlyFragmentTests => {
                    return self.refuse("`[earlydepthstencil]`", "drop it, and test the depth in the shader");
                }
                other => {
                    return self
                        .lack(&format!("the execution mode `{other:?}`"), "drop the attribute that asks for it");
                }
            }
        }
        Ok(test)
    }

    fn varyings_used(&self, interface: &Interface) -> BTreeMap<GlobalId, crate::source::Span> {
        let program = self.program;
        let mut used = BTreeMap::new();
        program.for_each_instruction(&interface.functions, |value| {
            for &arg in &program[value].args {
                if let Op::Global(id) = program[arg].op {
                    used.entry(id).or_insert(program[value].span);
                }
            }
        });
        interface.always_declared.iter().for_each(|&id| _ = used.entry(id).or_default());
        used.retain(|&id, _| matches!(program[id].class, StorageClass::Input | StorageClass::Output));
        used
    }

    /// Gives the entry point's result.
    fn declare_varyings(&mut self, interface: &Interface) -> Result<Option<FunctionResult>> {
        let (program, leaves) = (self.program, &interface.varyings.leaves);
        let leaf_of = |id: GlobalId| {
            let direction = if program[id].class == StorageClass::Input { Direction::Input } else { Direction::Output };
            let has_builtin = |leaf: &Leaf| leaf.systems.iter().any(|it| Some(it.builtin) == program[id].builtin());
            leaves.iter().position(|leaf| leaf.variable == Some(id) || leaf.direction == direction && has_builtin(leaf))
        };
        let mut used: Vec<_> =
            self.varyings_used(interface).into_iter().map(|(id, span)| (leaf_of(id), id, span)).collect();
        used.sort_by_key(|&(leaf, id, _)| (leaf.unwrap_or(usize::MAX), id));
        let mut members = Vec::new();
        for (leaf, id, span) in used {
            let leaf = leaf.map(|index| &leaves[index]);
            self.span = leaf.map_or(span, |leaf| leaf.span.or(span)).or(interface.entry.span);
            let slots = self.slots(id, leaf)?;
            if program[id].class == StorageClass::Output {
                self.entry.outputs.push(id);
                members.extend(slots);
            } else {
                let first = self.entry.arguments.len() as u32;
                self.entry.inputs.insert(id, (!slots.is_empty()).then_some(first));
                self.entry.builtins.extend(program[id].builtin().map(|builtin| (builtin, first)));
                self.add_arguments(slots);
            }
        }
        // Direct3D matches stages by the order of their registers.
        if self.platform == Platform::Hlsl && interface.entry.stage == Stage::Fragment {
            for leaf in interface.varyings.users(Direction::Input).filter(|leaf| leaf.variable.is_none()) {
                let footprint = leaf.footprint(&program.types);
                let ty = self.numbers_type(naga::Scalar::F32, footprint.components);
                let slots = (0..footprint.locations).map(|at| (ty, self.location(leaf, footprint.scalar, at)));
                self.add_arguments(slots.map(|(ty, binding)| slot(short_name(&leaf.path), ty, binding)).collect());
            }
        }
        self.span = interface.entry.span;
        Ok(self.result(&interface.entry.name, members))
    }

    fn add_arguments(&mut self, slots: Vec<StructMember>) {
        let argument = |StructMember { name, ty, binding, .. }| FunctionArgument { name, ty, binding };
        self.entry.arguments.extend(slots.into_iter().map(argument));
    }

    fn result(&mut self, name: &str, mut members: Vec<StructMember>) -> Option<FunctionResult> {
        let is_position =
            |it: &StructMember| matches!(it.binding, Some(Binding::BuiltIn(naga::BuiltIn::Position { .. })));
        if self.entry.stage == Some(Stage::Vertex) && !members.iter().any(is_position) {
            self.entry.lacks_position = true;
            let ty = self.numbers_type(naga::Scalar::F32, 4);
            members.push(slot("position", ty, Binding::BuiltIn(naga::BuiltIn::Position { invariant: false })));
        }
        let blends = members.iter().any(|it| matches!(it.binding, Some(Binding::Location { blend_src: Some(_), .. })));
        for member in members.iter_mut().filter(|_| blends) {
            if let Some(Binding::Location { blend_src, .. }) = &mut member.binding {
                blend_src.get_or_insert(0);
            }
        }
        match &members[..] {
            [] => None,
            [only] if !matches!(self.module.types[only.ty].inner, naga::TypeInner::Array { .. }) => {
                Some(FunctionResult { ty: only.ty, binding: only.binding.clone() })
            }
            _ => Some(FunctionResult { ty: self.struct_type(&format!("{name}Output"), members), binding: None }),
        }
    }

    /// What stands for a variable. A base vertex or instance that the platform lacks has nothing.
    fn slots(&mut self, id: GlobalId, leaf: Option<&Leaf>) -> Result<Vec<StructMember>> {
        let global = &self.program[id];
        let name = short_name(leaf.map_or(&global.field.name, |leaf| &leaf.path));
        let name = if self.program.functions.iter().any(|it| it.name == name) { "result" } else { name };
        match (global.builtin(), leaf) {
            (Some(BuiltIn::BaseVertex | BuiltIn::BaseInstance), None) if self.platform != Platform::Glsl => {
                Ok(Vec::new())
            }
            (Some(builtin), _) => {
                let own = self.builtin(builtin, global.class, global.has(Decoration::Invariant))?;
                let ty = match builtin {
                    BuiltIn::SampleMask => self.ty(Ty::UINT)?,
                    _ if self.program.types.scalar_of(global.field.ty) == Some(Scalar::I32) => self.ty(Ty::UINT)?,
                    _ => self.ty(global.field.ty)?,
                };
                Ok(vec![slot(name, ty, Binding::BuiltIn(own))])
            }
            (None, None) => {
                self.lack("an input or an output from `spirv_asm`", "make it a parameter of the entry point")
            }
            (None, Some(leaf)) => {
                let footprint = leaf.footprint(&self.program.types);
                if leaf.component.is_some_and(|component| component > 0) {
                    return self.lack("two varyings in one location", "give each a location of its own");
                } else if global.has(Decoration::PerVertexKHR) || global.has(Decoration::PerPrimitiveEXT) {
                    return self
                        .lack("an input for each vertex or primitive", "pass the values as `nointerpolation` ones");
                } else if !matches!(
                    footprint.scalar,
                    Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 | Scalar::F16
                ) {
                    return self.lack(&format!("a varying of `{}`", footprint.scalar.name()), "use a type of 32 bits");
                }
                let scalar =
                    self.program.types.scalar_of(self.program.types.innermost(global.field.ty)).unwrap_or(Scalar::I32);
                let ty = self.numbers_type(self.scalar(scalar)?, footprint.components);
                Ok((0..footprint.locations).map(|at| slot(name, ty, self.location(leaf, scalar, at))).collect())
            }
        }
    }

    /// WebGPU wants the same interpolation on both sides.
    fn location(&self, leaf: &Leaf, scalar: Scalar, offset: u32) -> Binding {
        let is_between = (self.entry.stage == Some(Stage::Vertex)) == (leaf.direction == Direction::Output);
        let (interpolation, sampling) = match leaf.flags {
            _ if !is_between => (None, None),
            flags if flags.contains(Flags::FLAT) || !scalar.is_float() => (Some(Interpolation::Flat), None),
            flags => {
                let ways = [(Flags::SAMPLE, Sampling::Sample), (Flags::CENTROID, Sampling::Centroid)];
                let sampling = ways.into_iter().find(|it| flags.contains(it.0)).map_or(Sampling::Center, |it| it.1);
                let is_linear = flags.contains(Flags::NOPERSPECTIVE);
                (Some(if is_linear { Interpolation::Linear } else { Interpolation::Perspective }), Some(sampling))
            }
        };
        let (location, blend_src) = (leaf.location.unwrap_or(0) + offset, leaf.index.filter(|&index| index > 0));
        Binding::Location { location, interpolation, sampling, blend_src, per_primitive: false }
    }

    fn builtin(&mut self, builtin: BuiltIn, class: StorageClass, invariant: bool) -> Result<naga::BuiltIn> {
        use naga::BuiltIn as Own;
        let (platform, is_native) = (self.platform, !self.platform.is_webgpu());
        let draws_points = matches!(platform, Platform::Metal | Platform::Glsl);
        let is_of_waves = self.entry.stage != Some(Stage::Vertex);
        let own = match builtin {
            BuiltIn::Position | BuiltIn::FragCoord => Own::Position { invariant },
            BuiltIn::VertexIndex => Own::VertexIndex,
            BuiltIn::InstanceIndex => Own::InstanceIndex,
            BuiltIn::FragDepth => Own::FragDepth,
            BuiltIn::FrontFacing => Own::FrontFacing,
            BuiltIn::SampleId => Own::SampleIndex,
            BuiltIn::SampleMask if platform != Platform::Glsl => Own::SampleMask,
            BuiltIn::PrimitiveId => Own::PrimitiveIndex,
            BuiltIn::GlobalInvocationId => Own::GlobalInvocationId,
            BuiltIn::LocalInvocationId => Own::LocalInvocationId,
            BuiltIn::LocalInvocationIndex => Own::LocalInvocationIndex,
            BuiltIn::WorkgroupId => Own::WorkGroupId,
            BuiltIn::NumWorkgroups if platform != Platform::Hlsl => Own::NumWorkGroups,
            BuiltIn::ClipDistance if class == StorageClass::Output && platform != Platform::Hlsl => Own::ClipDistances,
            BuiltIn::PointSize if draws_points => Own::PointSize,
            BuiltIn::PointCoord if draws_points => Own::PointCoord,
            BuiltIn::PointSize | BuiltIn::PointCoord => {
                return self.refuse("a point of more than one pixel", "draw a quad for each point");
            }
            BuiltIn::BaseVertex if platform == Platform::Glsl => Own::BaseVertex,
            BuiltIn::BaseInstance if platform == Platform::Glsl => Own::BaseInstance,
            BuiltIn::ViewIndex if matches!(platform, Platform::Metal | Platform::Hlsl) => Own::ViewIndex,
            BuiltIn::BaryCoordKHR if is_native => Own::Barycentric { perspective: true },
            BuiltIn::BaryCoordNoPerspKHR if is_native => Own::Barycentric { perspective: false },
            BuiltIn::SubgroupLocalInvocationId | BuiltIn::SubgroupId if !self.entry.has_flat_groups => {
                return self.not_yet(
                    "a lane's or a wave's index in a group of two or three dimensions",
                    "use `[numthreads(N, 1, 1)]`",
                );
            }
            BuiltIn::SubgroupLocalInvocationId if is_of_waves => Own::SubgroupInvocationId,
            BuiltIn::SubgroupSize if is_of_waves => Own::SubgroupSize,
            BuiltIn::SubgroupId => Own::SubgroupId,
            BuiltIn::NumSubgroups => Own::NumSubgroups,
            other => {
                let name = crate::lang::semantics::by_builtin(other).map_or(format!("{other:?}"), |it| it.name.into());
                return self
                    .lack(&format!("the system value `{name}` here"), "pass the value in a uniform or a varying");
            }
        };
        self.directives.subgroups |=
            matches!(own, Own::SubgroupInvocationId | Own::SubgroupSize | Own::SubgroupId | Own::NumSubgroups);
        Ok(own)
    }

    /// For the position or a lane's number, where the translation itself needs one.
    pub(super) fn builtin_input(&mut self, builtin: BuiltIn) -> Result<Expr> {
        let ty =
            if builtin == BuiltIn::FragCoord { self.numbers_type(naga::Scalar::F32, 4) } else { self.ty(Ty::UINT)? };
        let name = format!("{builtin:?}");
        if !self.entry.builtins.contains_key(&builtin) {
            let own = self.builtin(builtin, StorageClass::Input, false)?;
            self.entry.builtins.insert(builtin, self.entry.arguments.len() as u32);
            self.add_arguments(vec![slot(&name, ty, Binding::BuiltIn(own))]);
        }
        let argument = self.entry.builtins[&builtin];
        if self.body.is_entry {
            return Ok(self.add(Expression::FunctionArgument(argument)));
        }
        let pointer = self.shared(Shared::Argument(argument), &name, ty);
        Ok(self.read(pointer))
    }

    fn shared(&mut self, key: Shared, name: &str, ty: Type) -> Expr {
        let variable =
            self.entry.shared.get(&key).copied().unwrap_or_else(|| self.variable(name, AddressSpace::Private, ty));
        self.entry.shared.insert(key, variable);
        self.add(Expression::GlobalVariable(variable))
    }

    pub(super) fn varying(&mut self, id: GlobalId) -> Result<Place> {
        let global = &self.program[id];
        let (name, ty) = (short_name(&global.field.name), self.ty(global.field.ty)?);
        Ok(match global.class {
            StorageClass::Input if self.body.is_entry => Place::Value(self.input(id)?),
            _ if self.survey.widely_used.contains(&id) => Place::Plain(self.shared(Shared::Varying(id), name, ty)),
            _ => {
                let pointer = self.entry.locals.get(&id).copied().unwrap_or_else(|| self.local(name, ty));
                Place::Plain(*self.entry.locals.entry(id).or_insert(pointer))
            }
        })
    }

    fn input(&mut self, id: GlobalId) -> Result<Expr> {
        let (global, types) = (&self.program[id], &self.program.types);
        let ty = global.field.ty;
        let Some(mut next) = self.entry.inputs[&id] else {
            return self.spread(types.scalar_of(ty).unwrap_or(Scalar::I32), 1, 0);
        };
        let is_signed = global.builtin().is_some() && types.scalar_of(types.innermost(ty)) == Some(Scalar::I32);
        self.assemble(ty, &mut next, is_signed)
    }

    /// From the arguments that start at `next`. naga's builtins are unsigned.
    fn assemble(&mut self, ty: Ty, next: &mut u32, is_signed: bool) -> Result<Expr> {
        if self.program.types.lanes(ty).is_some() {
            *next += 1;
            let argument = self.add(Expression::FunctionArgument(*next - 1));
            return Ok(if is_signed { self.cast(argument, naga::Scalar::I32) } else { argument });
        }
        let (own, part) = (self.ty(ty)?, self.program.types.part(ty, 0));
        let parts = (0..self.length_of(ty).unwrap_or(1))
            .map(|_| self.assemble(part, next, is_signed))
            .collect::<Result<_>>()?;
        Ok(self.compose(own, parts))
    }

    fn share_inputs(&mut self) -> Result<()> {
        for (key, variable) in self.entry.shared.clone() {
            let value = match key {
                Shared::Varying(id) if self.program[id].class == StorageClass::Output => continue,
                Shared::Varying(id) => self.input(id)?,
                Shared::Argument(index) => self.add(Expression::FunctionArgument(index)),
            };
            let pointer = self.add(Expression::GlobalVariable(variable));
            self.assign(pointer, value);
        }
        Ok(())
    }

    /// What the entry point returns.
    pub(super) fn outputs(&mut self) -> Result<Option<Expr>> {
        let Some(result) = self.body.function.result.clone() else { return Ok(None) };
        let mut slots = Vec::new();
        for id in self.entry.outputs.clone() {
            let (place, global) = (self.varying(id)?, &self.program[id]);
            let value = self.load(place, global.field.ty)?;
            self.name(value, short_name(&global.field.name));
            match global.builtin() {
                Some(BuiltIn::SampleMask) => {
                    let mask = self.part_at(value, 0);
                    slots.push(self.cast(mask, naga::Scalar::U32));
                }
                Some(_) => slots.push(value),
                None => self.take_apart(value, global.field.ty, &mut slots),
            }
        }
        if self.entry.lacks_position {
            slots.push(self.spread(Scalar::F32, 4, 0)?);
        }
        Ok(Some(if result.binding.is_some() { slots[0] } else { self.compose(result.ty, slots) }))
    }

    fn take_apart(&mut self, value: Expr, ty: Ty, slots: &mut Vec<Expr>) {
        if self.program.types.lanes(ty).is_some() {
            return slots.push(value);
        }
        for index in 0..self.length_of(ty).unwrap_or(1) {
            let part = self.part_at(value, index);
            self.take_apart(part, self.program.types.part(ty, 0), slots);
        }
    }
}

fn slot(name: &str, ty: Type, binding: Binding) -> StructMember {
    StructMember { binding: Some(binding), ..super::types::member(name, ty) }
}
