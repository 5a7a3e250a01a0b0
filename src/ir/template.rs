//! A SPIR-V instruction that the library or a `spirv_asm` block spelled out.

use rspirv::grammar::INSTRUCTION_TABLE;
use spirv::{Capability, ExecutionMode, GlslStd450Op, ImageOperands, Op};

use super::Ty;
use crate::lang::{BinaryOp, Math, MathInstruction, Scalar};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The IR instruction's argument with this index.
    Argument(usize),
    Literal(u32),
    Text(String),
    Type(Ty),
    /// An extended instruction set.
    Set(&'static str),
    /// The memory operands for the argument that is an address. The other is the scope of its coherence, or -1.
    Access {
        address: usize,
        scope: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Capability(Capability),
    /// Any one of these.
    OneOf(Vec<Capability>),
    Extension(String),
    Mode(ExecutionMode),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    pub opcode: Op,
    /// Without the result and its type.
    pub operands: Vec<Operand>,
    pub has_result: bool,
    pub needs: Vec<Need>,
}

impl Template {
    pub const GLSL: &str = "GLSL.std.450";

    /// An instruction of GLSL.std.450 on so many arguments.
    pub fn of_glsl(function: GlslStd450Op, arguments: usize) -> Template {
        let name = [Operand::Set(Template::GLSL), Operand::Literal(function as u32)];
        let operands = name.into_iter().chain((0..arguments).map(Operand::Argument)).collect();
        Template { opcode: Op::ExtInst, operands, has_result: true, needs: Vec::new() }
    }

    pub fn glsl(&self) -> Option<GlslStd450Op> {
        match self.operands[..] {
            [Operand::Set(Template::GLSL), Operand::Literal(number), ..] => GlslStd450Op::from_u32(number),
            _ => None,
        }
    }

    /// The function of numbers that it is, if its first operand is made of `scalar`.
    pub fn math(&self, scalar: Scalar) -> Option<Math> {
        let (instruction, operands) = match self.glsl() {
            Some(function) => (MathInstruction::Glsl(function), &self.operands[2..]),
            None => (MathInstruction::Core(self.opcode), &self.operands[..]),
        };
        let math = Math::of_instruction(instruction, scalar)?;
        let in_order = (0..math.operand_count()).map(Operand::Argument);
        (self.needs.is_empty() && in_order.eq(operands.iter().cloned())).then_some(math)
    }

    fn within(&self, first: Op, last: Op) -> bool {
        (first as u32..=last as u32).contains(&(self.opcode as u32))
    }

    /// The argument that is the operand at `position`.
    pub fn argument(&self, position: usize) -> Option<usize> {
        if let Operand::Argument(index) = *self.operands.get(position)? { Some(index) } else { None }
    }

    /// Whether it says something of its first operand, and isn't run.
    pub fn annotates(&self) -> bool {
        self.opcode.is_annotation() || matches!(self.opcode, Op::Name | Op::MemberName)
    }

    pub fn is_barrier(&self) -> bool {
        matches!(self.opcode, Op::ControlBarrier | Op::MemoryBarrier)
    }

    /// The position of a barrier's or an atomic's memory scope. Its semantics follow.
    pub fn memory_scope(&self) -> Option<usize> {
        (self.is_barrier() || self.is_atomic()).then(|| usize::from(self.opcode != Op::MemoryBarrier))
    }

    /// The argument that holds a ray's flags.
    pub fn ray_flags(&self) -> Option<usize> {
        match self.opcode {
            Op::TraceRayKHR | Op::TraceRayMotionNV | Op::HitObjectRecordMissEXT => self.argument(1),
            Op::RayQueryInitializeKHR | Op::HitObjectTraceRayEXT | Op::HitObjectTraceRayMotionEXT => self.argument(2),
            _ => None,
        }
    }

    /// The argument that holds the size of a wave's clusters.
    pub fn cluster_size(&self) -> Option<usize> {
        const CLUSTERED: u32 = spirv::GroupOperation::ClusteredReduce as u32;
        let reduces = self.within(Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor);
        let is_clustered = reduces && self.operands.get(1) == Some(&Operand::Literal(CLUSTERED));
        self.argument(3).filter(|_| is_clustered || self.opcode == Op::GroupNonUniformRotateKHR)
    }

    pub fn interpolates(&self) -> bool {
        use GlslStd450Op::*;
        matches!(self.glsl(), Some(InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset))
    }

    /// Whether equal arguments always give an equal result.
    pub fn is_pure(&self) -> bool {
        let writes_through_pointer = matches!(self.glsl(), Some(GlslStd450Op::Modf | GlslStd450Op::Frexp));
        self.glsl().is_some() && !writes_through_pointer
            || self.within(Op::VectorExtractDynamic, Op::Transpose)
            || self.within(Op::ImageQueryFormat, Op::ImageQuerySize)
            || self.within(Op::ImageQueryLevels, Op::BitCount)
            || self.within(Op::SDot, Op::SUDotAccSat)
            || self.opcode == Op::CooperativeMatrixLengthKHR
            || matches!(self.opcode, Op::ImageFetch | Op::ImageSampleExplicitLod | Op::ImageGather)
    }

    /// Whether a driver may fuse or reorder its arithmetic, if that is on floats.
    pub fn is_arithmetic(&self) -> bool {
        self.within(Op::SNegate, Op::Dot) || self.glsl().is_some() && !self.interpolates()
    }

    /// Whether it can go when its result is unused.
    pub fn is_removable(&self) -> bool {
        let calls = self.opcode == Op::CooperativeMatrixLoadTensorNV;
        self.is_pure()
            || self.is_image_read()
            || self.takes_derivatives()
            || self.reads_cooperatively() && !calls
            || self.opcode == Op::CooperativeMatrixMulAddKHR
    }

    pub fn is_image_read(&self) -> bool {
        self.within(Op::ImageSampleImplicitLod, Op::ImageRead)
            || self.within(Op::ImageSparseSampleImplicitLod, Op::ImageSparseDrefGather)
            || self.opcode == Op::ImageSparseRead
    }

    pub fn uses_sampler(&self) -> bool {
        self.within(Op::ImageSampleImplicitLod, Op::ImageSampleProjDrefExplicitLod)
            || self.within(Op::ImageSparseSampleImplicitLod, Op::ImageSparseSampleProjDrefExplicitLod)
            || self.gathers()
            || matches!(self.opcode, Op::ImageQueryLod | Op::ImageSampleFootprintNV)
    }

    pub fn gathers(&self) -> bool {
        self.within(Op::ImageGather, Op::ImageDrefGather)
            || self.within(Op::ImageSparseGather, Op::ImageSparseDrefGather)
    }

    /// Whether it compares texels with a reference depth.
    pub fn compares(&self) -> bool {
        self.within(Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod)
            || self.within(Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod)
            || self.within(Op::ImageSparseSampleDrefImplicitLod, Op::ImageSparseSampleDrefExplicitLod)
            || matches!(self.opcode, Op::ImageDrefGather | Op::ImageSparseDrefGather)
    }

    pub fn is_atomic(&self) -> bool {
        self.within(Op::AtomicLoad, Op::AtomicXor)
            || matches!(self.opcode, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT)
    }

    pub fn is_wave(&self) -> bool {
        self.within(Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap)
            || matches!(self.opcode, Op::GroupNonUniformRotateKHR | Op::GroupNonUniformPartitionEXT)
    }

    pub fn samples_implicitly(&self) -> bool {
        use Op::*;
        matches!(
            self.opcode,
            ImageSampleImplicitLod
                | ImageSampleDrefImplicitLod
                | ImageSampleProjImplicitLod
                | ImageSampleProjDrefImplicitLod
                | ImageSparseSampleImplicitLod
                | ImageSparseSampleDrefImplicitLod
        ) || self.opcode == ImageSampleFootprintNV
            && [ImageOperands::LOD, ImageOperands::GRAD].into_iter().all(|bit| self.image_operand(bit).is_none())
    }

    pub fn takes_derivatives(&self) -> bool {
        self.samples_implicitly() || self.within(Op::DPdx, Op::FwidthCoarse) || self.opcode == Op::ImageQueryLod
    }

    pub fn ends_invocation(&self) -> bool {
        matches!(
            self.opcode,
            Op::Kill | Op::TerminateInvocation | Op::IgnoreIntersectionKHR | Op::TerminateRayKHR | Op::EmitMeshTasksEXT
        )
    }

    /// The position of an image instruction's operand mask.
    pub fn image_mask(&self) -> Option<usize> {
        if !self.is_image_read() && !matches!(self.opcode, Op::ImageWrite | Op::ImageSampleFootprintNV) {
            return None;
        }
        self.operands.iter().position(|it| matches!(it, Operand::Literal(_)))
    }

    pub fn image_operands(&self) -> ImageOperands {
        match self.image_mask().map(|position| &self.operands[position]) {
            Some(&Operand::Literal(mask)) => ImageOperands::from_bits_retain(mask),
            _ => ImageOperands::NONE,
        }
    }

    /// Replaces or adds the mask, and gives its position. The operands that follow it are left as they are.
    pub fn set_image_operands(&mut self, mask: ImageOperands) -> usize {
        let position = self.image_mask().unwrap_or_else(|| {
            self.operands.push(Operand::Literal(0));
            self.operands.len() - 1
        });
        self.operands[position] = Operand::Literal(mask.bits());
        position
    }

    /// The same sample with a level of detail or gradients, each of which follows its implicit form.
    pub fn explicit_opcode(&self) -> Option<Op> {
        Op::from_u32(self.opcode as u32 + 1).filter(|_| self.samples_implicitly() && self.is_image_read())
    }

    pub fn is_on_hit_objects(&self) -> bool {
        self.within(Op::HitObjectRecordFromQueryEXT, Op::HitObjectGetRayTMaxEXT)
            || self.within(Op::HitObjectGetRayTMinEXT, Op::HitObjectIsMissEXT)
    }

    /// What NVIDIA's earlier extension has in place of an instruction on hit objects.
    pub fn nvidia_opcode(&self) -> Option<Op> {
        let stem = INSTRUCTION_TABLE.get(self.opcode).opname.strip_suffix("EXT")?;
        INSTRUCTION_TABLE.iter().find(|it| it.opname.strip_suffix("NV") == Some(stem)).map(|it| it.opcode)
    }

    /// The argument that follows the mask for one of its bits.
    pub fn image_operand(&self, bit: ImageOperands) -> Option<usize> {
        let position = self.image_mask()?;
        let Operand::Literal(mask) = self.operands[position] else { return None };
        let earlier = mask & (bit.bits() - 1);
        let skipped = earlier.count_ones() + u32::from(earlier & ImageOperands::GRAD.bits() != 0);
        self.argument(position + 1 + skipped as usize).filter(|_| mask & bit.bits() != 0)
    }
}

#[rustfmt::skip]
pub fn binary_opcode(op: BinaryOp, scalar: Scalar) -> Op {
    use Op::*;
    let [float, signed, unsigned, boolean] = match op {
        BinaryOp::Add => [FAdd, IAdd, IAdd, Nop],
        BinaryOp::Sub => [FSub, ISub, ISub, Nop],
        BinaryOp::Mul => [FMul, IMul, IMul, Nop],
        BinaryOp::Div => [FDiv, SDiv, UDiv, Nop],
        BinaryOp::Rem => [FRem, SRem, UMod, Nop],
        BinaryOp::Shl => [Nop, ShiftLeftLogical, ShiftLeftLogical, Nop],
        BinaryOp::Shr => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
        BinaryOp::BitAnd | BinaryOp::And => [Nop, BitwiseAnd, BitwiseAnd, LogicalAnd],
        BinaryOp::BitOr | BinaryOp::Or => [Nop, BitwiseOr, BitwiseOr, LogicalOr],
        BinaryOp::BitXor => [Nop, BitwiseXor, BitwiseXor, LogicalNotEqual],
        BinaryOp::Eq => [FOrdEqual, IEqual, IEqual, LogicalEqual],
        BinaryOp::Ne => [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual],
        BinaryOp::Lt => [FOrdLessThan, SLessThan, ULessThan, Nop],
        BinaryOp::Le => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
        BinaryOp::Gt => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
        BinaryOp::Ge => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop],
    };
    match scalar {
        Scalar::Bool => boolean,
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}
