//! Tells which of Vulkan's rules for offsets and strides a module's buffers break, and so which feature must lift it.

use std::collections::HashMap;

use rspirv::dr::Instruction;
use spirv::{Decoration, Op, StorageClass, Word};

use super::{Evidence, Habit};
use crate::binary::{Binary, is_array, storage_class, word};

/// What a vector may not straddle, and what std140 rounds to.
const REGISTER: u64 = 16;

/// A type under one rule.
#[derive(Clone, Copy)]
struct Measure {
    align: u64,
    size: u64,
    /// A bit for each offset within a register at which the type may start.
    starts: u16,
}

/// The decorations of a struct's member that hold for a matrix in it.
#[derive(Clone, Copy, Default)]
struct Order {
    is_row_major: bool,
    stride: u64,
}

struct Rule<'b> {
    binary: &'b Binary,
    /// Of arrays, matrices and structs.
    least_align: u64,
    structs: HashMap<Word, Measure>,
}

pub fn habits(binary: &Binary) -> Vec<(Habit, Evidence)> {
    let std430 = Rule::new(binary, 1);
    let std140 = Rule::new(binary, REGISTER);
    let habit = |instruction| {
        let (class, ty) = laid_out(binary, instruction)?;
        if !std430.allows(ty) {
            let is_shared = class == StorageClass::Workgroup;
            return Some(if is_shared { Habit::ScalarSharedLayout } else { Habit::ScalarLayout });
        }
        let is_uniform = class == StorageClass::Uniform && binary.has(ty, Decoration::Block);
        (is_uniform && !std140.allows(ty)).then_some(Habit::Std430Uniforms)
    };
    let mut habits: Vec<_> = binary.instructions.iter().filter_map(|it| Some((habit(it)?, Evidence::of(it)))).collect();
    // Scalar layout allows all that std430 does.
    if habits.iter().any(|it| it.0 == Habit::ScalarLayout) {
        habits.retain(|it| it.0 != Habit::Std430Uniforms);
    }
    habits
}

/// The memory that an instruction gives a layout to: a block, or what an address points to.
fn laid_out<'b>(binary: &'b Binary, instruction: &'b Instruction) -> Option<(StorageClass, &'b Instruction)> {
    use StorageClass::*;
    let (class, ty) = match instruction.class.opcode {
        Op::TypePointer => (storage_class(instruction)?, binary.operand(instruction, 1)?),
        Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR | Op::UntypedPtrAccessChainKHR => {
            (storage_class(binary.type_of(instruction)?)?, binary.operand(instruction, 0)?)
        }
        _ => return None,
    };
    let record = binary.without_arrays(ty)?;
    let is_block = binary.has(record, Decoration::Block) || binary.has(record, Decoration::BufferBlock);
    match class {
        Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR | Workgroup if is_block => Some((class, record)),
        PhysicalStorageBuffer => Some((class, ty)),
        _ => None,
    }
}

/// The starts of a whole at which a part, `offset` bytes into it, has one of its own `starts`.
fn shifted(starts: u16, offset: u64) -> u16 {
    starts.rotate_right((offset % REGISTER) as u32)
}

fn vector(scalar: u64, lanes: u64) -> Measure {
    let size = scalar.saturating_mul(lanes);
    let straddles = |start: u64| if size <= REGISTER { start + size > REGISTER } else { start != 0 };
    let starts = (0..REGISTER).filter(|&start| !straddles(start)).fold(0, |all, start| all | 1 << start);
    Measure { align: scalar * lanes.min(4).next_power_of_two(), size, starts }
}

impl<'b> Rule<'b> {
    /// Each struct follows its parts, so none is measured twice and nothing recurses.
    fn new(binary: &'b Binary, least_align: u64) -> Rule<'b> {
        let mut rule = Rule { binary, least_align, structs: HashMap::new() };
        for record in binary.with_opcode(Op::TypeStruct) {
            let measure = rule.record(record);
            rule.structs.extend(record.result_id.zip(measure));
        }
        rule
    }

    /// What can't be measured is left to the validation layer.
    fn allows(&self, ty: &Instruction) -> bool {
        self.measure(ty, Order::default()).is_none_or(|measure| measure.starts & 1 == 1)
    }

    fn bytes(&self, scalar: &Instruction) -> Option<u64> {
        match scalar.class.opcode {
            Op::TypeInt | Op::TypeFloat => Some(u64::from(word(scalar, 0)? / 8).max(1)),
            Op::TypePointer | Op::TypeUntypedPointerKHR => Some(8),
            _ => None,
        }
    }

    fn measure(&self, whole: &Instruction, order: Order) -> Option<Measure> {
        let binary = self.binary;
        let mut arrays = Vec::new();
        let mut ty = whole;
        while is_array(ty) {
            arrays.push(ty);
            ty = binary.operand(ty, 0)?;
        }
        let mut measure = match ty.class.opcode {
            Op::TypeStruct => *self.structs.get(&ty.result_id?)?,
            Op::TypeVector => vector(self.bytes(binary.operand(ty, 0)?)?, word(ty, 1)?.into()),
            Op::TypeMatrix => self.matrix(ty, order)?,
            _ => vector(self.bytes(ty)?, 1),
        };
        for array in arrays.into_iter().rev() {
            let stride = binary.decoration(array, Decoration::ArrayStride)?;
            let count = if array.class.opcode == Op::TypeArray { binary.length(array).into() } else { REGISTER };
            measure = self.repeated(measure, count, stride.into());
        }
        Some(measure)
    }

    fn matrix(&self, matrix: &Instruction, order: Order) -> Option<Measure> {
        let column = self.binary.operand(matrix, 0)?;
        let (columns, rows) = (word(matrix, 1)?, word(column, 1)?);
        let (vectors, lanes) = if order.is_row_major { (rows, columns) } else { (columns, rows) };
        let stored = vector(self.bytes(self.binary.operand(column, 0)?)?, lanes.into());
        Some(self.repeated(stored, vectors.into(), order.stride))
    }

    fn repeated(&self, element: Measure, count: u64, stride: u64) -> Measure {
        let align = element.align.max(self.least_align);
        let size = count.saturating_sub(1).saturating_mul(stride).saturating_add(element.size);
        // After 16 elements, the offsets within a register repeat.
        let starts =
            (0..count.min(REGISTER)).fold(u16::MAX, |all, index| all & shifted(element.starts, index * stride));
        Measure { align, size, starts: if stride.is_multiple_of(align) { starts } else { 0 } }
    }

    fn record(&self, record: &Instruction) -> Option<Measure> {
        let binary = self.binary;
        let offset = |member| Some((u64::from(binary.member_decoration(record, member, Decoration::Offset)?), member));
        let mut members: Vec<_> = (0..record.operands.len()).map(offset).collect::<Option<_>>()?;
        members.sort_unstable();
        let mut whole = Measure { align: self.least_align, size: 0, starts: u16::MAX };
        let mut first_free = 0;
        for (offset, member) in members {
            let ty = binary.operand(record, member)?;
            let order = Order {
                is_row_major: binary.member_decoration(record, member, Decoration::RowMajor).is_some(),
                stride: binary.member_decoration(record, member, Decoration::MatrixStride).unwrap_or(0).into(),
            };
            let part = self.measure(ty, order)?;
            // Since Vulkan 1.1, a lone vector is aligned as its components are, and has no padding after it.
            let is_padded = is_array(ty) || matches!(ty.class.opcode, Op::TypeStruct | Op::TypeMatrix);
            let align = if is_padded { part.align } else { self.bytes(binary.component(ty)?)? };
            let is_placed = offset >= first_free && offset.is_multiple_of(align);
            whole.starts &= if is_placed { shifted(part.starts, offset) } else { 0 };
            whole.align = whole.align.max(part.align);
            whole.size = offset.saturating_add(part.size);
            first_free = whole.size.checked_next_multiple_of(align)?;
        }
        Some(whole)
    }
}
