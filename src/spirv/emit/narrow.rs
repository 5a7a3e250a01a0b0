//! Whether a module only loads, widens, narrows and stores its 8- and 16-bit numbers. For that, `SPV_KHR_16bit_storage` and
//! `SPV_KHR_8bit_storage` are enough, and many devices have those but no such arithmetic.

use spirv::{Capability, StorageClass};

use crate::interface::Interface;
use crate::ir::{Instruction, Op, Program, Shape, Ty, Value};
use crate::lang::Scalar;

pub const NARROW_TYPES: [(Capability, &[Scalar]); 3] = [
    (Capability::Float16, &[Scalar::F16]),
    (Capability::Int16, &[Scalar::I16, Scalar::U16]),
    (Capability::Int8, &[Scalar::I8, Scalar::U8]),
];

pub const STORED_CLASSES: [StorageClass; 4] =
    [StorageClass::StorageBuffer, StorageClass::Uniform, StorageClass::PushConstant, StorageClass::Input];

struct Survey<'s> {
    program: &'s Program,
    scalars: &'s [Scalar],
}

pub fn only_stores(program: &Program, interfaces: &[Interface], scalars: &[Scalar]) -> bool {
    let survey = Survey { program, scalars };
    let is_plain = |function: &crate::ir::Function| {
        let mut is_passed = function.params.iter().any(|&it| survey.holds(program.held_type(it)));
        function.body.for_each_control_use(&mut |value| is_passed |= survey.holds(program[value].ty));
        !is_passed && !function.body.has_instruction(|value| survey.computes(value))
    };
    interfaces.iter().flat_map(|it| &it.functions).all(|&function| is_plain(&program[function]))
        && program.specializations.iter().all(|it| !scalars.contains(&it.default.scalar))
}

impl Survey<'_> {
    fn holds(&self, ty: Ty) -> bool {
        let types = &self.program.types;
        let ty = types.innermost(ty);
        match types.get(ty) {
            Shape::Struct(_) => types.fields(ty).iter().any(|field| self.holds(field.ty)),
            _ => types.scalar_of(ty).is_some_and(|it| self.scalars.contains(&it)),
        }
    }

    fn is_stored(&self, address: Value) -> bool {
        let program = self.program;
        match program[program.root_of(address)].op {
            Op::Contents => true,
            Op::Global(global) => matches!(program[global].class, StorageClass::Input | StorageClass::Output),
            _ => false,
        }
    }

    fn computes(&self, value: Value) -> bool {
        let (program, types) = (self.program, &self.program.types);
        let Instruction { op, ty, ref args, .. } = program[value];
        let is_narrow = |&it: &Value| self.holds(program.held_type(it));
        if !is_narrow(&value) && !args.iter().any(is_narrow) {
            return false;
        }
        // A narrow constant counts as arithmetic.
        let has_constant =
            args.iter().any(|it| is_narrow(it) && !program.is_address(*it) && program[*it].op.is_module_level());
        let is_allowed = match op {
            Op::Contents | Op::ArrayLength => true,
            Op::Access => self.is_stored(value),
            Op::Load | Op::Store => self.is_stored(args[0]) && types.lanes(program.pointee_of(args[0])).is_some(),
            Op::Convert => types.lanes(ty).zip(types.lanes(program[args[0]].ty)).is_some_and(|((to, _), (from, _))| {
                let is_same_kind = from.is_float() && to.is_float() || from.is_integer() && to.is_integer();
                is_same_kind && from.bits().max(to.bits()) >= 32
            }),
            _ => false,
        };
        has_constant || !is_allowed
    }
}
