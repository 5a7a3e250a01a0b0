//! Instructions that compute values.

use rspirv::dr;
use spirv::{Capability, Op as Opcode, Scope, Word};

use super::Emitter;
use crate::ir::{AccessMarks, Instruction, Op, Operand, Shape, Template, Ty, Value, binary_opcode};
use crate::lang::{BinaryOp, MathInstruction, Scalar, UnaryOp};

impl Emitter<'_> {
    pub(super) fn instruction(&mut self, value: Value) {
        let Instruction { op, ty, args, span } = self.program[value].clone();
        self.span = span;
        // Addresses and descriptors are emitted where they are used.
        let is_descriptor = matches!(op, Op::Handle(_) | Op::Combine | Op::Recast)
            || op == Op::NonUniform && matches!(self.program.types.get(ty), Shape::Handle(_));
        if matches!(op, Op::Access | Op::Contents | Op::Pointee | Op::Texel)
            || is_descriptor && !self.body.held.contains(&value)
        {
            return;
        }
        self.mark_line();
        let id = match op {
            Op::Variable => self.local_variable(self.program.types.pointee(ty)),
            Op::NewObject => self.local_variable(ty),
            Op::Load => self.load(args[0], AccessMarks::default()),
            Op::MarkedLoad(marks) => self.load(args[0], marks),
            Op::Store => return self.store(args[0], args[1], AccessMarks::default()),
            Op::MarkedStore(marks) => return self.store(args[0], args[1], marks),
            Op::AddressOf => self.address_of(args[0], ty),
            Op::ArrayLength => self.array_length(args[0]),
            Op::Spirv(index) => self.spelled(value, self.program.templates[index as usize].clone()),
            Op::Extract
                if self.program.constant_of(args[1]).is_none()
                    && self.program.types.lanes(self.program[args[0]].ty).is_none() =>
            {
                self.extract_dynamic(args[0], args[1], ty)
            }
            Op::Handle(_) | Op::Combine | Op::Recast => self.descriptor_as_value(value),
            _ => self.operation(op, ty, &args),
        };
        if self.body.is_precise {
            self.mark_precise(id, value);
        }
        self.define(value, id);
    }

    fn operation(&mut self, op: Op, ty: Ty, args: &[Value]) -> Word {
        // A constant index is a literal, and needs no id.
        let is_literal = |this: &Self, index: usize| {
            index == 1 && matches!(op, Op::Extract | Op::Insert) && this.program.constant_of(args[1]).is_some()
        };
        let mut words: Vec<_> = args
            .iter()
            .enumerate()
            .map(|(index, &arg)| if is_literal(self, index) { 0 } else { self.id(arg) })
            .collect();
        let (result, first) = (self.ty(ty), args.first().map_or(ty, |&first| self.program[first].ty));
        let scalar = self.program.types.scalar_of(first).unwrap_or(Scalar::U32);
        let opcode = match (op, args.get(1).and_then(|&index| self.program.index_of(index))) {
            (Op::NonUniform, _) => return words[0],
            (Op::Bitcast, _) if self.ty(first) == result => return words[0],
            (Op::Convert, _) => return self.convert(words[0], first, ty),
            (Op::Bitcast, _) => Opcode::Bitcast,
            (Op::Construct, _) => Opcode::CompositeConstruct,
            (Op::Extract, Some(index)) => return self.compute(Opcode::CompositeExtract, result, &[words[0], index]),
            (Op::Extract, None) => Opcode::VectorExtractDynamic,
            (Op::Insert, Some(index)) => {
                return self.compute(Opcode::CompositeInsert, result, &[words[2], words[0], index]);
            }
            (Op::Insert, None) => {
                return self.compute(Opcode::VectorInsertDynamic, result, &[words[0], words[2], words[1]]);
            }
            (Op::Shuffle(picks), _) => {
                words.extend(
                    picks[..self.program.types.part_count(ty).unwrap_or(0) as usize]
                        .iter()
                        .map(|&pick| u32::from(pick)),
                );
                Opcode::VectorShuffle
            }
            (Op::Unary(UnaryOp::Not), _) => Opcode::LogicalNot,
            (Op::Unary(UnaryOp::Complement), _) => Opcode::Not,
            (Op::Unary(_), _) => {
                if scalar.is_float() {
                    Opcode::FNegate
                } else {
                    Opcode::SNegate
                }
            }
            (Op::Binary(op), _) => binary_opcode(op, scalar),
            (Op::Select, _) => {
                // Before 1.4 the condition must have the result's size.
                if let Some(count) = self
                    .program
                    .types
                    .part_count(ty)
                    .filter(|_| first == Ty::BOOL && self.version() < crate::lang::Version::V1_4)
                {
                    let mask = self.vector_type(Scalar::Bool, count);
                    words[0] = self.compute(Opcode::CompositeConstruct, mask, &[words[0]; 4][..count as usize]);
                }
                Opcode::Select
            }
            (Op::Math(math), _) => match math.instruction(scalar) {
                MathInstruction::Core(opcode) => opcode,
                MathInstruction::Glsl(function) => {
                    words.splice(0..0, [self.import(Template::GLSL), function as u32]);
                    Opcode::ExtInst
                }
            },
            (Op::Product, _) => {
                // Our rows are SPIR-V's columns, so the operands change places.
                words.reverse();
                match [args[0], args[1]].map(|it| self.program.types.is_native_matrix(self.program[it].ty)) {
                    [true, true] => Opcode::MatrixTimesMatrix,
                    [true, false] => Opcode::VectorTimesMatrix,
                    _ => Opcode::MatrixTimesVector,
                }
            }
            (Op::Transpose, _) => Opcode::Transpose,
            (Op::Offset, _) => Opcode::PtrAccessChain,
            (Op::Call(callee), _) => {
                words.insert(0, self.functions[&callee]);
                Opcode::FunctionCall
            }
            _ => unreachable!("{op:?} should be gone before emission"),
        };
        // An element's index is read as signed, so an unsigned one is widened first.
        if op == Op::Offset
            && let index = self.program[args[1]].ty
            && self.program.types.scalar_of(index).is_some_and(|it| it.bits() < 32)
        {
            words[1] = self.convert(words[1], index, Ty::INT);
        }
        self.compute(opcode, result, &words)
    }

    pub(super) fn convert(&mut self, value: Word, from: Ty, to: Ty) -> Word {
        let types = &self.program.types;
        let Some(((source, count), (target, _))) = types.lanes(from).zip(types.lanes(to)) else {
            let (opcode, result) =
                (if types.lanes(to).is_some() { Opcode::ConvertPtrToU } else { Opcode::ConvertUToPtr }, self.ty(to));
            return self.compute(opcode, result, &[value]);
        };
        self.convert_lanes(value, source, target, count)
    }

    pub(super) fn convert_lanes(&mut self, value: Word, from: Scalar, to: Scalar, count: u32) -> Word {
        let result = self.vector_type(to, count);
        let opcode = match () {
            _ if from == to => return value,
            _ if from == Scalar::Bool => {
                let [one, zero] = [1, 0].map(|number| self.spread(to, count, number));
                return self.compute(Opcode::Select, result, &[value, one, zero]);
            }
            _ if to == Scalar::Bool => {
                let zero = self.spread(from, count, 0);
                return self.compute(binary_opcode(BinaryOp::Ne, from), result, &[value, zero]);
            }
            _ if from.is_float() && to.is_float() => Opcode::FConvert,
            _ if from.is_float() => {
                if to.is_signed() {
                    Opcode::ConvertFToS
                } else {
                    Opcode::ConvertFToU
                }
            }
            _ if to.is_float() => {
                if from.is_signed() {
                    Opcode::ConvertSToF
                } else {
                    Opcode::ConvertUToF
                }
            }
            _ if from.bits() == to.bits() => Opcode::Bitcast,
            _ if from.is_signed() || to.bits() < from.bits() && to.is_signed() => Opcode::SConvert,
            _ if to.is_signed() => {
                let widened = self.convert_lanes(value, from, Scalar::integer(to.bits(), false), count);
                return self.compute(Opcode::Bitcast, result, &[widened]);
            }
            _ => Opcode::UConvert,
        };
        self.compute(opcode, result, &[value])
    }

    fn spelled(&mut self, value: Value, mut template: Template) -> Word {
        let Instruction { ty, args, .. } = self.program[value].clone();
        template.needs.iter().for_each(|need| self.meet(need));
        if template.opcode == Opcode::Nop {
            return 0;
        }
        if let Some(flags) = template.ray_flags().and_then(|it| self.program.index_of(args[it])) {
            self.require_ray_flags(spirv::RayFlags::from_bits_truncate(flags));
        }
        self.adjust_broadcast(&mut template, &args);
        let mut words: Vec<_> =
            args.iter().enumerate().map(|(index, &arg)| self.argument(&template, index, arg)).collect();
        let widened = self.adjust_image_instruction(&mut template, &args, &mut words, ty);
        self.adjust_texel_access(&mut template, &args, &mut words);
        self.adjust_hit_instruction(&mut template);
        self.require_for_synchronization(&template, &args);
        let operand = |operand: &Operand| match operand {
            Operand::Argument(index) => dr::Operand::IdRef(words[*index]),
            Operand::Literal(word) => dr::Operand::LiteralBit32(*word),
            Operand::Text(text) => dr::Operand::LiteralString(text.clone()),
            Operand::Type(ty) => dr::Operand::IdRef(self.ty(*ty)),
            Operand::Set(set) => dr::Operand::IdRef(self.import(set)),
        };
        let operands = template.operands.iter().map(operand).collect();
        let result_type = template.has_result.then(|| match self.program.types.get(ty) {
            Shape::Handle(handle) => self.descriptor_type(handle),
            _ => widened.unwrap_or_else(|| self.ty(ty)),
        });
        let id = result_type.map(|_| self.fresh());
        let instruction = self.make(template.opcode, result_type, id, operands);
        if instruction.class.capabilities.is_empty() {
            self.extensions.extend(instruction.class.extensions.first().map(|&name| name.to_owned()));
        }
        self.push(instruction);
        id.into_iter().for_each(|id| self.mark_non_uniform(id, self.program.non_uniform.contains(&value)));
        id.map_or(0, |id| if widened.is_some() { self.narrow_texel(id, ty) } else { id })
    }

    fn argument(&mut self, template: &Template, index: usize, arg: Value) -> Word {
        match self.program.types.get(self.program[arg].ty) {
            Shape::Address(_) => self.pointer(arg).0,
            Shape::Handle(_) => self.descriptor_for(template, index, arg),
            _ => self.id(arg),
        }
    }

    /// Before 1.5 a broadcast's lane must be a constant.
    fn adjust_broadcast(&self, template: &mut Template, args: &[Value]) {
        if template.opcode == Opcode::GroupNonUniformBroadcast
            && self.version() < crate::lang::Version::V1_5
            && template.argument(2).is_some_and(|lane| !self.program[args[lane]].op.is_constant())
        {
            template.opcode = Opcode::GroupNonUniformShuffle;
        }
    }

    fn require_for_synchronization(&mut self, template: &Template, args: &[Value]) {
        if template.is_atomic()
            && let Some(scalar) = self.program.types.scalar_of(self.program.types.pointee(self.program[args[0]].ty))
        {
            self.require_atomic(template.opcode, scalar);
        }
        let scope =
            template.memory_scope().and_then(|position| self.program.index_of(args[template.argument(position)?]));
        if scope == Some(Scope::Device as u32) && self.uses_vulkan_memory_model() {
            self.require(Capability::VulkanMemoryModelDeviceScope);
        }
    }
}
