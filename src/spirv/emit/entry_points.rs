//! Entry points and their execution modes.

use rspirv::dr::Operand;
use spirv::{BuiltIn, Decoration, ExecutionMode as Mode, ExecutionModel as Model, Op as Opcode, Word};

use super::{Emitter, ids};
use crate::diagnostics::Code;
use crate::interface::Interface;
use crate::ir::{Op, Ty, Value};
use crate::lang::{Scalar, Stage};

fn model_of(stage: Stage) -> Model {
    match stage {
        Stage::Vertex => Model::Vertex,
        Stage::Hull => Model::TessellationControl,
        Stage::Domain => Model::TessellationEvaluation,
        Stage::Geometry => Model::Geometry,
        Stage::Fragment => Model::Fragment,
        Stage::Compute => Model::GLCompute,
        Stage::Amplification => Model::TaskEXT,
        Stage::Mesh => Model::MeshEXT,
        Stage::RayGeneration => Model::RayGenerationKHR,
        Stage::Intersection => Model::IntersectionKHR,
        Stage::AnyHit => Model::AnyHitKHR,
        Stage::ClosestHit => Model::ClosestHitKHR,
        Stage::Miss => Model::MissKHR,
        Stage::Callable => Model::CallableKHR,
    }
}

impl Emitter<'_> {
    pub(super) fn entry_points(&mut self, interfaces: &[Interface]) {
        for (index, interface) in interfaces.iter().enumerate() {
            let entry = &interface.entry;
            if let Some(twin) =
                interfaces[..index].iter().find(|it| (&it.entry.name, it.entry.stage) == (&entry.name, entry.stage))
            {
                let message = format!("two {} entry points are called `{}`", entry.stage, entry.name);
                self.reports.add(Code::EntryPoint, entry.span, message).label(twin.entry.span, "the other one");
            }
            (self.stage, self.span) = (entry.stage, entry.span);
            self.require_for(Operand::ExecutionModel(model_of(entry.stage)));
            self.used.clear();
            for &function in &interface.functions {
                let id = self.fresh();
                self.functions.insert(function, id);
            }
            interface.functions.iter().for_each(|&function| self.function(function));
            self.span = entry.span;
            interface.always_declared.iter().for_each(|&variable| _ = self.global(variable));

            let function = self.functions[&interface.functions[0]];
            let name = self.target.entry_point_name(&entry.name, interfaces.len());
            // Before 1.4, only inputs and outputs are listed.
            let listed = self
                .used
                .iter()
                .filter(|used| used.1 || self.version() >= crate::lang::Version::V1_4)
                .map(|used| Operand::IdRef(used.0));
            let operands = [
                Operand::ExecutionModel(model_of(entry.stage)),
                Operand::IdRef(function),
                Operand::LiteralString(name.into()),
            ];
            let instruction = self.make(Opcode::EntryPoint, None, None, operands.into_iter().chain(listed).collect());
            self.module.entry_points.push(instruction);
            self.modes(interface, function);
            if let Some(sizes) = entry.workgroup {
                self.workgroup_size(interface, interfaces, function, sizes);
            }
        }
        if self.target.names_resource_types {
            self.name_resource_types();
        }
    }

    fn mode(&mut self, opcode: Opcode, function: Word, mode: Mode, operands: &[Word]) {
        self.require_for(Operand::ExecutionMode(mode));
        if Operand::ExecutionMode(mode).required_capabilities().iter().all(|&it| it == spirv::Capability::Shader) {
            self.extensions
                .extend(Operand::ExecutionMode(mode).required_extensions().first().map(|&name| name.to_owned()));
        }
        let instruction = self.make(opcode, None, None, ids(&[&[function, mode as u32], operands].concat()));
        self.module.execution_modes.push(instruction);
    }

    fn modes(&mut self, interface: &Interface, function: Word) {
        for (index, &(mode, operand)) in interface.modes.iter().enumerate() {
            if interface.modes[..index].iter().all(|earlier| earlier.0 != mode) {
                self.mode(Opcode::ExecutionMode, function, mode, operand.as_slice());
            }
        }
    }

    fn workgroup_size(&mut self, interface: &Interface, all: &[Interface], function: Word, sizes: [Value; 3]) {
        if let Some(fixed) = sizes.iter().map(|&size| self.program.index_of(size)).collect::<Option<Vec<_>>>() {
            return self.mode(Opcode::ExecutionMode, function, Mode::LocalSize, &fixed);
        }
        // Before Vulkan 1.3, `LocalSizeId` needs `maintenance4` (VUID-RuntimeSpirv-LocalSizeId-06434). It stays only where
        // no version was asked for and slangc would write it, or where one builtin can't serve the whole module.
        let is_asked_for =
            self.target.profile != crate::lang::Profile::Unnamed || self.version() < crate::lang::Version::V1_5;
        let suits_earlier =
            self.version() < crate::lang::Version::V1_6 && (is_asked_for || interface.entry.rules.prefers_size_builtin);
        let is_shared = all.iter().filter_map(|it| it.entry.workgroup).all(|other| other == sizes);
        if !(suits_earlier && is_shared) {
            let ids = sizes.map(|size| self.id(size));
            return self.mode(Opcode::ExecutionModeId, function, Mode::LocalSizeId, &ids);
        }
        let defaults = interface.entry.default_workgroup.map(|size| size as u32);
        self.mode(Opcode::ExecutionMode, function, Mode::LocalSize, &defaults);
        let ty = self.vector_type(Scalar::U32, 3);
        let ids = sizes.map(|size| self.as_unsigned(size));
        let builtin = self.declare_once(Opcode::SpecConstantComposite, ty, &ids);
        self.decorate(builtin, None, Decoration::BuiltIn, Some(BuiltIn::WorkgroupSize as u32));
    }

    /// Sizes are signed in the IR, but drivers expect the builtin to be unsigned.
    fn as_unsigned(&mut self, size: Value) -> Word {
        if let Some(fixed) = self.program.index_of(size) {
            return self.uint(fixed);
        }
        if let (Op::SpecializedOperation(Opcode::IAdd), &[source, added]) =
            (self.program[size].op, &self.program[size].args[..])
            && self.program[source].ty == Ty::UINT
            && self.program.index_of(added) == Some(0)
        {
            return self.id(source);
        }
        let operands = [Opcode::IAdd as u32, self.id(size), self.uint(0)];
        let ty = self.scalar_type(Scalar::U32);
        self.declare_once(Opcode::SpecConstantOp, ty, &operands)
    }
}
