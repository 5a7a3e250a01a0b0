//! Picks the SPIR-V for each instruction.

use spirv::{MemoryAccess, Op as Opcode, Scope, Word};

use super::Emitter;
use super::module::{Words, text};
use crate::ir::{AccessMarks, Instruction, Op, Operand, Shape, Template, Ty, Value, binary_opcode};
use crate::lang::{Math, MathInstruction, Scalar, UnaryOp, Version};

fn unary_opcode(op: UnaryOp, scalar: Scalar) -> Opcode {
    match op {
        UnaryOp::Not => Opcode::LogicalNot,
        UnaryOp::Complement => Opcode::Not,
        UnaryOp::Negate if scalar.is_float() => Opcode::FNegate,
        UnaryOp::Negate => Opcode::SNegate,
        UnaryOp::Plus => unreachable!("the builder folds a plus sign"),
    }
}

impl Emitter<'_> {
    pub(super) fn instruction(&mut self, value: Value) {
        let span = self.program[value].span;
        if self.is_emitted_where_used(value) {
            return;
        }
        self.move_to(span);
        self.mark_scope(value);
        self.mark_line(span);
        if let Some(id) = self.perform(value) {
            if self.body.is_precise {
                self.mark_precise(id, value);
            }
            if self.program.has_relaxed_values && self.program.relaxed.contains(&value) {
                self.module.mark(id, spirv::Decoration::RelaxedPrecision);
            }
            self.define(value, id);
            if self.program[value].op == Op::Variable {
                self.declare_for_debuggers(value);
            }
        }
    }

    /// That holds for addresses, and for descriptors that aren't held as values.
    fn is_emitted_where_used(&self, value: Value) -> bool {
        match self.program[value].op {
            Op::Access | Op::Contents | Op::Pointee | Op::Texel | Op::Callback(_) => true,
            Op::Handle(_) | Op::Combine | Op::Recast => !self.body.held.contains(&value),
            Op::NonUniform => self.program.is_descriptor(value) && !self.body.held.contains(&value),
            _ => false,
        }
    }

    /// Gives its result, if it has one.
    fn perform(&mut self, value: Value) -> Option<Word> {
        let Instruction { op, ty, ref args, .. } = self.program[value];
        match op {
            Op::Store => self.store(args[0], args[1], AccessMarks::default()),
            Op::MarkedStore(marks) => self.store(args[0], args[1], marks),
            Op::DebugValue(variable) => self.show(variable, args[0], &args[1..]),
            Op::Abort => self.abort(args[0]),
            Op::Spirv(index) => return self.spelled(value, &self.program.templates[index as usize]),
            _ => return Some(self.value(op, ty, args)),
        }
        None
    }

    fn value(&mut self, op: Op, ty: Ty, args: &[Value]) -> Word {
        let types = &self.program.types;
        let scalar = || types.scalar_of(self.program[args[0]].ty).expect("arithmetic is on numbers");
        match op {
            Op::Variable => self.local_variable(types.pointee(ty)),
            Op::NewObject => self.local_variable(ty),
            Op::Load => self.load(args[0], AccessMarks::default()),
            Op::MarkedLoad(marks) => self.load(args[0], marks),
            Op::AddressOf => self.address_of(args[0], ty),
            Op::Offset => self.offset(ty, args[0], args[1]),
            Op::ArrayLength => self.array_length(args[0]),
            Op::Handle(resource) => self.descriptor_as_value(resource, args[0]),
            Op::NonUniform => self.id(args[0]),

            Op::Construct => self.plain(Opcode::CompositeConstruct, ty, args),
            Op::Extract => self.extract(ty, args[0], args[1]),
            Op::Insert => self.insert(ty, args[0], args[1], args[2]),
            Op::Shuffle(picks) => self.shuffle(ty, args, picks),

            Op::Unary(op) => self.plain(unary_opcode(op, scalar()), ty, args),
            Op::Binary(op) => self.plain(binary_opcode(op, scalar()), ty, args),
            Op::Math(math) => self.math(math, scalar(), ty, args),
            Op::Product => self.product(ty, args[0], args[1]),
            Op::Transpose => self.plain(Opcode::Transpose, ty, args),
            Op::Select => self.select(ty, args),
            Op::Convert => self.convert(args[0], ty),
            Op::Bitcast => self.bitcast(args[0], ty),
            Op::Call(callee) => self.with_words(Opcode::FunctionCall, ty, &[self.functions[&callee]], args, &[]),
            _ => unreachable!("{op:?} should be gone before emission"),
        }
    }

    pub(super) fn plain(&mut self, opcode: Opcode, ty: Ty, args: &[Value]) -> Word {
        let operands = self.ids_of(args);
        let ty = self.ty(ty);
        self.compute(opcode, ty, &operands)
    }

    /// An instruction with other words before and after its values.
    fn with_words(&mut self, opcode: Opcode, ty: Ty, before: &[Word], args: &[Value], after: &[Word]) -> Word {
        let mut operands = Words::from_slice(before);
        args.iter().for_each(|&arg| operands.push(self.id(arg)));
        operands.extend_from_slice(after);
        let ty = self.ty(ty);
        self.compute(opcode, ty, &operands)
    }

    fn extract(&mut self, ty: Ty, whole: Value, index: Value) -> Word {
        match (self.program.index_of(index), self.program.types.get(self.program[whole].ty)) {
            (Some(position), _) => self.with_words(Opcode::CompositeExtract, ty, &[], &[whole], &[position]),
            (None, Shape::Vector(..)) => self.plain(Opcode::VectorExtractDynamic, ty, &[whole, index]),
            (None, _) => self.extract_through_memory(ty, whole, index),
        }
    }

    fn insert(&mut self, ty: Ty, whole: Value, index: Value, part: Value) -> Word {
        match self.program.index_of(index) {
            Some(position) => self.with_words(Opcode::CompositeInsert, ty, &[], &[part, whole], &[position]),
            None => self.plain(Opcode::VectorInsertDynamic, ty, &[whole, part, index]),
        }
    }

    fn shuffle(&mut self, ty: Ty, vectors: &[Value], picks: [u8; 4]) -> Word {
        let count = self.program.types.part_count(ty).unwrap_or(0) as usize;
        self.with_words(Opcode::VectorShuffle, ty, &[], vectors, &picks.map(Word::from)[..count])
    }

    fn math(&mut self, math: Math, scalar: Scalar, ty: Ty, args: &[Value]) -> Word {
        match math.instruction(scalar) {
            MathInstruction::Core(opcode) => self.plain(opcode, ty, args),
            MathInstruction::Glsl(function) => {
                let name = [self.module.import(Template::GLSL), function as Word];
                self.with_words(Opcode::ExtInst, ty, &name, args, &[])
            }
        }
    }

    /// Our rows are SPIR-V's columns, so the operands change places.
    fn product(&mut self, ty: Ty, left: Value, right: Value) -> Word {
        let opcode = match [left, right].map(|it| self.program.types.is_native_matrix(self.program[it].ty)) {
            [true, true] => Opcode::MatrixTimesMatrix,
            [true, false] => Opcode::VectorTimesMatrix,
            [false, _] => Opcode::MatrixTimesVector,
        };
        self.plain(opcode, ty, &[right, left])
    }

    fn select(&mut self, ty: Ty, args: &[Value]) -> Word {
        let mut condition = self.id(args[0]);
        // Before 1.4 the condition must have the result's size.
        let must_spread = self.program[args[0]].ty == Ty::BOOL && self.target.version < Version::V1_4;
        if let Some(count) = self.program.types.part_count(ty).filter(|_| must_spread) {
            let mask = self.vector_type(Scalar::Bool, count);
            condition = self.compute(Opcode::CompositeConstruct, mask, &[condition; 4][..count as usize]);
        }
        self.with_words(Opcode::Select, ty, &[condition], &args[1..], &[])
    }

    /// An element's index is read as signed, so a narrow one is widened first.
    fn offset(&mut self, ty: Ty, pointer: Value, count: Value) -> Word {
        let is_narrow = self.program.types.scalar_of(self.program[count].ty).is_some_and(|it| it.bits() < 32);
        let count = if is_narrow { self.convert(count, Ty::INT) } else { self.id(count) };
        self.with_words(Opcode::PtrAccessChain, ty, &[], &[pointer], &[count])
    }

    fn spelled(&mut self, value: Value, template: &Template) -> Option<Word> {
        let program = self.program;
        self.require_for_spelled(value, template);
        // That one only carries needs.
        if template.opcode == Opcode::Nop {
            return None;
        }
        // It only repeats what the descriptor's variable says.
        if template.annotates() && program.operand(value, 0).is_some_and(|target| program.is_descriptor(target)) {
            return None;
        }
        let args = &program[value].args;
        let mut operands = Words::new();
        for operand in &template.operands {
            match *operand {
                Operand::Argument(index) => operands.push(self.argument(template.opcode, index, args[index])),
                Operand::Access { address, scope } => {
                    operands.extend(self.spelled_access(template, args[address], args[scope]))
                }
                Operand::Literal(word) => operands.push(word),
                Operand::Text(ref string) => operands.extend(text(string)),
                Operand::Type(ty) => operands.push(self.ty(ty)),
                Operand::Set(set) => operands.push(self.module.import(set)),
            }
        }
        if template.annotates() {
            self.module.annotate(template.opcode, operands);
            return None;
        }
        if !template.has_result {
            self.act(template.opcode, &operands);
            return None;
        }
        let ty = match program.types.handle(program[value].ty) {
            Some(handle) => self.descriptor_type(handle),
            None => self.ty(program[value].ty),
        };
        let id = self.compute(template.opcode, ty, &operands);
        self.mark_non_uniform(id, program.non_uniform.contains(&value));
        Some(id)
    }

    /// The mask is there even if it is empty, since other operands may follow.
    fn spelled_access(&mut self, template: &Template, address: Value, scope: Value) -> Words {
        let marks = AccessMarks { alignment: None, scope: self.program.index_of(scope).and_then(Scope::from_u32) };
        let availability =
            if template.has_result { MemoryAccess::MAKE_POINTER_VISIBLE } else { MemoryAccess::MAKE_POINTER_AVAILABLE };
        let pointer = self.pointer(address);
        let operands = self.access_operands(address, &pointer, marks, availability);
        if operands.is_empty() { Words::from_slice(&[MemoryAccess::NONE.bits()]) } else { operands }
    }

    fn argument(&mut self, opcode: Opcode, index: usize, arg: Value) -> Word {
        match self.program.types.get(self.program[arg].ty) {
            _ if let Op::Callback(function) = self.program[arg].op => self.functions[&function],
            Shape::Address(_) => self.pointer(arg).id,
            Shape::Handle(_) => self.descriptor_for(opcode, index, arg),
            _ => self.id(arg),
        }
    }
}
