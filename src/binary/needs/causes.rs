//! Finds the things in a module that may ask something of the host.

use std::collections::HashMap;
use std::fmt;

use indexmap::IndexMap;
use rspirv::dr::{Instruction, Operand};
use spirv::{BuiltIn, Decoration, ExecutionModel as Model, ImageOperands, Op, Scope, StorageClass, Word};

use crate::binary::descriptors;
use crate::binary::module::{Entry, Module};
use crate::binary::{Binary, storage_class, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause<'m> {
    Spirv(u8, u8),
    Capability(spirv::Capability),
    Extension(&'m str),
    Stage(Model),
    Mode(spirv::ExecutionMode),
    BuiltIn(BuiltIn),
    Instruction(Op),
    Atomic(Atomic),
    /// A variable that holds numbers of 8 or 16 bits.
    Narrow(StorageClass, u32),
    Habit(Habit),
    /// An extension or a feature that is needed already.
    Need(&'m str),
}

/// What in the module shows a cause, so that its compiler can tell the line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Evidence {
    /// The module as a whole.
    Header,
    Capability(spirv::Capability),
    Extension(String),
    Opcode(Op),
    Id(Word),
}

impl Evidence {
    /// Its result, or else the first id that it names.
    pub(super) fn of(instruction: &Instruction) -> Evidence {
        let id = instruction.result_id.or_else(|| instruction.operands.iter().find_map(Operand::id_ref_any));
        match declared(instruction) {
            Some(Cause::Capability(capability)) => Evidence::Capability(capability),
            Some(Cause::Extension(name)) => Evidence::Extension(name.into()),
            _ => id.map_or(Evidence::Opcode(instruction.class.opcode), Evidence::Id),
        }
    }
}

/// What only a look at types, operands or decorations shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Habit {
    ScalarLayout,
    Std430Uniforms,
    ScalarSharedLayout,
    FragmentStores,
    VertexStores,
    MutableTable,
    SecondBlendSource,
    NarrowerInput,
    MeshShadingRate,
    ZeroedSharedMemory,
    SubgroupExtendedTypes,
    VariableBroadcast,
    ClusteredRotation,
    SubgroupClock,
    DeviceClock,
    VariableTexelOffset,
    OddSizedBits,
    FullSubgroups,
    WorkgroupMatrix,
}

/// An atomic instruction on a float or a 64-bit integer, in the words that Vulkan makes the feature's name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    memory: &'static str,
    number: &'static str,
    bits: u32,
    operation: &'static str,
}

impl Atomic {
    /// Such as `shaderSharedFloat32AtomicAdd`.
    pub fn feature(self) -> String {
        format!("shader{}{}{}{}", self.memory, self.number, self.bits, self.operation)
    }
}

impl Habit {
    fn in_words(self) -> &'static str {
        match self {
            Habit::ScalarLayout => "a buffer with scalar layout",
            Habit::Std430Uniforms => "a uniform buffer that is tighter than std140",
            Habit::ScalarSharedLayout => "shared memory with scalar layout",
            Habit::FragmentStores => "a writable resource in a fragment shader",
            Habit::VertexStores => "a writable resource in a stage that makes vertices",
            Habit::MutableTable => "arrays of several kinds at one binding",
            Habit::SecondBlendSource => "a second output for blending",
            Habit::NarrowerInput => "an input with fewer components than its output",
            Habit::MeshShadingRate => "a shading rate from a mesh shader",
            Habit::ZeroedSharedMemory => "shared memory with an initial value",
            Habit::SubgroupExtendedTypes => "a subgroup operation on narrow numbers or 64-bit integers",
            Habit::VariableBroadcast => "a broadcast from a lane that isn't constant",
            Habit::ClusteredRotation => "a rotation within clusters",
            Habit::SubgroupClock => "the subgroup's clock",
            Habit::DeviceClock => "the device's clock",
            Habit::VariableTexelOffset => "a texel offset that isn't constant",
            Habit::FullSubgroups => "a cooperative matrix before SPIR-V 1.6",
            Habit::WorkgroupMatrix => "a cooperative matrix for the workgroup",
            Habit::OddSizedBits => "a bit operation on other than 32 bits",
        }
    }
}

impl fmt::Display for Cause<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Spirv(major, minor) => write!(formatter, "SPIR-V {major}.{minor}"),
            Cause::Capability(capability) => write!(formatter, "the capability {capability:?}"),
            Cause::Extension(name) | Cause::Need(name) => formatter.write_str(name),
            Cause::Stage(model) => write!(formatter, "the stage {model:?}"),
            Cause::Mode(mode) => write!(formatter, "the execution mode {mode:?}"),
            Cause::BuiltIn(builtin) => write!(formatter, "the builtin {builtin:?}"),
            Cause::Instruction(opcode) => write!(formatter, "Op{opcode:?}"),
            Cause::Atomic(_) => formatter.write_str("an atomic operation"),
            Cause::Narrow(class, bits) => write!(formatter, "{bits}-bit numbers in {class:?}"),
            Cause::Habit(habit) => formatter.write_str(habit.in_words()),
        }
    }
}

/// In the order of the module.
pub fn in_module(module: &Module) -> IndexMap<Cause<'_>, Evidence> {
    let binary = &module.binary;
    let mut causes = IndexMap::from([(Cause::Spirv(binary.version.0, binary.version.1), Evidence::Header)]);
    for instruction in &binary.instructions {
        let is_extended = has_extended_subgroup_type(binary, instruction);
        let found = [
            Some(Cause::Instruction(instruction.class.opcode)),
            declared(instruction),
            atomic(binary, instruction).map(Cause::Atomic),
            habit(binary, instruction).map(Cause::Habit),
            is_extended.then_some(Cause::Habit(Habit::SubgroupExtendedTypes)),
        ];
        found
            .into_iter()
            .flatten()
            .for_each(|cause| _ = causes.entry(cause).or_insert_with(|| Evidence::of(instruction)));
    }
    let mut habits = super::layouts::habits(binary);
    habits.extend(module.entries.iter().filter_map(stores));
    if let Some(rate) = causes.get(&Cause::BuiltIn(BuiltIn::PrimitiveShadingRateKHR))
        && causes.contains_key(&Cause::Stage(Model::MeshEXT))
    {
        habits.push((Habit::MeshShadingRate, rate.clone()));
    }
    habits.extend(mutable_table(module).filter(|_| !module.uses_heaps()).map(|it| (Habit::MutableTable, it)));
    if module.asks_for_full_subgroups() {
        habits.push((Habit::FullSubgroups, causes[&Cause::Instruction(Op::TypeCooperativeMatrixKHR)].clone()));
    }
    if let Some([_, fragment]) = module.pair().filter(|&pair| has_narrower_input(pair)) {
        habits.push((Habit::NarrowerInput, Evidence::Id(fragment.function)));
    }
    let habits = habits.into_iter().map(|(habit, evidence)| (Cause::Habit(habit), evidence));
    for (cause, evidence) in narrow_variables(binary).into_iter().chain(habits) {
        causes.entry(cause).or_insert(evidence);
    }
    causes
}

fn declared(instruction: &Instruction) -> Option<Cause<'_>> {
    Some(match (instruction.class.opcode, &instruction.operands[..]) {
        (Op::Capability, &[Operand::Capability(capability)]) => Cause::Capability(capability),
        (Op::Extension, [Operand::LiteralString(name)]) => Cause::Extension(name),
        (Op::EntryPoint, &[Operand::ExecutionModel(model), ..]) => Cause::Stage(model),
        (Op::ExecutionMode | Op::ExecutionModeId, &[_, Operand::ExecutionMode(mode), ..]) => Cause::Mode(mode),
        (Op::Decorate | Op::MemberDecorate, &[.., Operand::BuiltIn(builtin)]) => Cause::BuiltIn(builtin),
        _ => return None,
    })
}

fn narrow_variables(binary: &Binary) -> Vec<(Cause<'static>, Evidence)> {
    // For each type, the widths of the numbers in it, which are powers of two.
    let mut widths = HashMap::<Word, u32>::new();
    let mut causes = Vec::new();
    for instruction in &binary.instructions {
        let of = |id: Option<Word>| id.and_then(|id| widths.get(&id).copied()).unwrap_or(0);
        let own = match instruction.class.opcode {
            Op::TypeInt | Op::TypeFloat => word(instruction, 0).unwrap_or(0),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray | Op::TypeStruct => {
                instruction.operands.iter().fold(0, |all, part| all | of(part.id_ref_any()))
            }
            Op::Variable if let Some(class) = storage_class(instruction) => {
                let held = of(binary.contents(instruction).and_then(|ty| ty.result_id));
                let narrow = [8, 16].into_iter().filter(|bits| held & bits != 0);
                causes.extend(narrow.map(|bits| (Cause::Narrow(class, bits), Evidence::of(instruction))));
                continue;
            }
            _ => continue,
        };
        widths.extend(instruction.result_id.map(|id| (id, own)));
    }
    causes
}

fn atomic(binary: &Binary, instruction: &Instruction) -> Option<Atomic> {
    if !instruction.class.opname.starts_with("Atomic") {
        return None;
    }
    let value = if instruction.class.opcode == Op::AtomicStore { binary.operand(instruction, 3)? } else { instruction };
    let ty = binary.type_of(value)?;
    let bits = word(ty, 0)?;
    let number = match ty.class.opcode {
        Op::TypeFloat => "Float",
        Op::TypeInt if bits == 64 => "Int",
        _ => return None,
    };
    let memory = match storage_class(binary.type_of(binary.operand(instruction, 0)?)?)? {
        StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => "Shared",
        StorageClass::Image => "Image",
        _ => "Buffer",
    };
    let operation = match instruction.class.opcode {
        Op::AtomicFAddEXT => "AtomicAdd",
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "AtomicMinMax",
        _ => "Atomics",
    };
    Some(Atomic { memory, number, bits, operation })
}

fn habit(binary: &Binary, instruction: &Instruction) -> Option<Habit> {
    let operands = &instruction.operands[..];
    let is_variable = |index| binary.operand(instruction, index).is_some_and(|it| !is_constant(it));
    let has_offset = |it: &Operand| matches!(it, Operand::ImageOperands(mask) if mask.contains(ImageOperands::OFFSET));
    Some(match instruction.class.opcode {
        Op::Decorate if operands.get(1..)? == [Decoration::Index.into(), Operand::LiteralBit32(1)] => {
            Habit::SecondBlendSource
        }
        Op::Variable if storage_class(instruction)? == StorageClass::Workgroup && operands.len() > 1 => {
            Habit::ZeroedSharedMemory
        }
        Op::TypeCooperativeMatrixKHR if binary.constant(instruction, 1)? == Scope::Workgroup as u32 => {
            Habit::WorkgroupMatrix
        }
        Op::GroupNonUniformBroadcast if is_variable(2) => Habit::VariableBroadcast,
        Op::GroupNonUniformRotateKHR if operands.len() > 3 => Habit::ClusteredRotation,
        Op::ReadClockKHR if binary.constant(instruction, 0)? == Scope::Subgroup as u32 => Habit::SubgroupClock,
        Op::ReadClockKHR => Habit::DeviceClock,
        Op::BitCount | Op::BitReverse | Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract => {
            let base = binary.component(binary.type_of(binary.operand(instruction, 0)?)?)?;
            return (word(base, 0)? != 32).then_some(Habit::OddSizedBits);
        }
        Op::ImageGather | Op::ImageDrefGather | Op::ImageSparseGather | Op::ImageSparseDrefGather => return None,
        _ if operands.iter().any(has_offset) => Habit::VariableTexelOffset,
        _ => return None,
    })
}

fn is_constant(value: &Instruction) -> bool {
    value.class.opname.starts_with("Constant") || value.class.opname.starts_with("SpecConstant")
}

fn has_extended_subgroup_type(binary: &Binary, instruction: &Instruction) -> bool {
    if !instruction.class.opname.starts_with("GroupNonUniform") {
        return false;
    }
    let value = match instruction.class.opcode {
        Op::GroupNonUniformAllEqual => binary.operand(instruction, 1),
        Op::GroupNonUniformPartitionEXT => binary.operand(instruction, 0),
        _ => Some(instruction),
    };
    let scalar = value.and_then(|value| binary.component(binary.type_of(value)?));
    let number = scalar.map(|scalar| (scalar.class.opcode, word(scalar, 0)));
    matches!(number, Some((Op::TypeInt, Some(8 | 16 | 64)) | (Op::TypeFloat, Some(16))))
}

/// VUID-RuntimeSpirv-NonWritable-06340 and -06341.
fn stores(entry: &Entry) -> Option<(Habit, Evidence)> {
    let writable = entry.descriptors.values().find(|descriptor| descriptor.is_writable)?;
    let habit = match entry.model {
        Model::Fragment => Habit::FragmentStores,
        Model::Vertex | Model::TessellationControl | Model::TessellationEvaluation | Model::Geometry => {
            Habit::VertexStores
        }
        _ => return None,
    };
    Some((habit, Evidence::Id(writable.variable)))
}

fn mutable_table(module: &Module) -> Option<Evidence> {
    let alone = module.entries.iter().map(|entry| descriptors::merged([entry]));
    let pipelines = alone.chain(module.pair().map(descriptors::merged));
    pipelines.flat_map(|all| all.into_values()).find(|it| it.is_mutable_table()).map(|it| Evidence::Id(it.variable))
}

/// VUID-RuntimeSpirv-maintenance4-06817.
fn has_narrower_input([vertex, fragment]: [&Entry; 2]) -> bool {
    fragment.inputs.iter().any(|input| {
        let mut outputs = vertex.outputs.iter();
        outputs.any(|it| (it.location, it.component) == (input.location, input.component) && it.lanes > input.lanes)
    })
}
