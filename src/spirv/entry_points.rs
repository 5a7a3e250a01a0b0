//! Entry points and their execution modes.

use rspirv::dr::Operand;
use spirv::{ExecutionMode as Mode, ExecutionModel as Model, Op as Opcode, Word};

use super::{Emitter, ids};
use crate::diagnostics::Code;
use crate::interface::Interface;
use crate::options::Stage;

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

impl Emitter<'_, '_> {
    pub(super) fn entry_points(&mut self, interfaces: &[Interface]) {
        for (index, interface) in interfaces.iter().enumerate() {
            let entry = &interface.entry;
            if let Some(twin) =
                interfaces[..index].iter().find(|it| (&it.entry.name, it.entry.stage) == (&entry.name, entry.stage))
            {
                let message = format!("two {} entry points are called `{}`", entry.stage, entry.name);
                self.context.reports.add(Code::EntryPoint, entry.span, message).label(twin.entry.span, "the other one");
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
            let name = self.context.options.entry_point_name(&entry.name, interfaces.len());
            // Before 1.4, only inputs and outputs are listed.
            let listed =
                self.used.iter().filter(|used| used.1 || self.version() >= (1, 4)).map(|used| Operand::IdRef(used.0));
            let operands = [
                Operand::ExecutionModel(model_of(entry.stage)),
                Operand::IdRef(function),
                Operand::LiteralString(name.into()),
            ];
            let instruction = self.make(Opcode::EntryPoint, None, None, operands.into_iter().chain(listed).collect());
            self.module.entry_points.push(instruction);
            self.modes(interface, function);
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
        let Some(sizes) = interface.entry.workgroup else { return };
        match sizes.iter().map(|&size| self.program.index_of(size)).collect::<Option<Vec<_>>>() {
            Some(fixed) => self.mode(Opcode::ExecutionMode, function, Mode::LocalSize, &fixed),
            None => {
                let sizes = sizes.map(|size| self.id(size));
                self.mode(Opcode::ExecutionModeId, function, Mode::LocalSizeId, &sizes);
            }
        }
    }
}
