//! Entry points and their execution modes.

use rspirv::dr::Operand;
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode as Mode, Op as Opcode, Word};

use super::Emitter;
use super::module::{Section, text};
use crate::interface::Interface;
use crate::ir::capabilities::execution_model;
use crate::ir::{Entry, Op, Ty, Value};
use crate::lang::{Denormals, Profile, Scalar, Version};

impl Emitter<'_> {
    pub(super) fn entry_point(&mut self, interface: &Interface, all: &[Interface]) {
        let entry = &interface.entry;
        let model = execution_model(entry.stage);
        self.stage = entry.stage;
        self.move_to(entry.span);
        self.require_for(Operand::ExecutionModel(model));
        self.used.clear();
        self.begin_unit(entry.span);
        self.functions.extend(interface.functions.iter().map(|&function| (function, self.module.fresh())));
        interface.functions.iter().for_each(|&function| self.function(function, function == interface.functions[0]));
        self.move_to(entry.span);
        for &variable in &interface.always_declared {
            self.global(variable);
        }

        let function = self.functions[&interface.functions[0]];
        let name = text(self.target.entry_point_name(&entry.name, all.len()));
        let lists_all = self.target.version >= Version::V1_4;
        let listed: Vec<_> = self.used.iter().filter(|it| lists_all || it.is_varying).map(|it| it.variable).collect();
        self.module.write(Section::EntryPoints, Opcode::EntryPoint, &[&[model as Word, function], &name, &listed]);
        for (mode, operand) in interface.modes.iter() {
            self.mode(Opcode::ExecutionMode, function, mode, operand.as_slice());
        }
        for (bits, denormals) in self.target.denormals.by_width() {
            let mode = match denormals {
                Denormals::Any => continue,
                Denormals::Preserve => Mode::DenormPreserve,
                Denormals::Flush => Mode::DenormFlushToZero,
            };
            if self.target.version < Version::V1_4 {
                self.require_extension("SPV_KHR_float_controls");
            }
            self.mode(Opcode::ExecutionMode, function, mode, &[bits]);
        }
        if let Some(sizes) = entry.workgroup {
            self.workgroup_size(entry, all, function, sizes);
        }
    }

    fn mode(&mut self, opcode: Opcode, function: Word, mode: Mode, operands: &[Word]) {
        let operand = Operand::ExecutionMode(mode);
        let has_own_capability = operand.required_capabilities().iter().any(|&it| it != Capability::Shader);
        if let Some(extension) = operand.required_extensions().first().filter(|_| !has_own_capability) {
            self.require_extension(extension);
        }
        self.require_for(operand);
        self.module.write(Section::Modes, opcode, &[&[function, mode as Word], operands]);
    }

    fn workgroup_size(&mut self, entry: &Entry, all: &[Interface], function: Word, sizes: [Value; 3]) {
        if let [Some(x), Some(y), Some(z)] = sizes.map(|size| self.program.index_of(size)) {
            return self.mode(Opcode::ExecutionMode, function, Mode::LocalSize, &[x, y, z]);
        }
        if !self.uses_size_builtin(entry, all) {
            let ids = self.ids_of(&sizes);
            return self.mode(Opcode::ExecutionModeId, function, Mode::LocalSizeId, &ids);
        }
        let defaults = entry.default_workgroup.map(|size| size as Word);
        self.mode(Opcode::ExecutionMode, function, Mode::LocalSize, &defaults);
        let ty = self.vector_type(Scalar::U32, 3);
        let ids = sizes.map(|size| self.as_unsigned(size));
        let builtin = self.module.constant(Opcode::SpecConstantComposite, ty, &ids);
        self.module.decorate(builtin, Decoration::BuiltIn, BuiltIn::WorkgroupSize as Word);
    }

    /// Before Vulkan 1.3, `LocalSizeId` needs `maintenance4` (VUID-RuntimeSpirv-LocalSizeId-06434). It stays only where
    /// no version was asked for and slangc would write it, or where one builtin can't serve the whole module.
    fn uses_size_builtin(&self, entry: &Entry, all: &[Interface]) -> bool {
        let version = self.target.version;
        let is_asked_for = self.target.profile != Profile::Unnamed || version < Version::V1_5;
        let is_shared = all.iter().all(|other| other.entry.workgroup.is_none_or(|it| Some(it) == entry.workgroup));
        version < Version::V1_6 && (is_asked_for || entry.rules.prefers_size_builtin) && is_shared
    }

    /// Sizes are signed in the IR, but drivers expect the builtin to be unsigned.
    fn as_unsigned(&mut self, size: Value) -> Word {
        let program = self.program;
        if let Some(fixed) = program.index_of(size) {
            return self.uint(fixed);
        }
        if let (Op::SpecializedOperation(Opcode::IAdd), &[source, added]) = (program[size].op, &program[size].args[..])
            && program[source].ty == Ty::UINT
            && program.index_of(added) == Some(0)
        {
            return self.id(source);
        }
        let operands = [Opcode::IAdd as Word, self.id(size), self.uint(0)];
        let ty = self.scalar_type(Scalar::U32);
        self.module.constant(Opcode::SpecConstantOp, ty, &operands)
    }
}
