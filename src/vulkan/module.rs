//! Reads from a SPIR-V module what a pipeline must be told: its entry points, descriptors and varyings.

use std::collections::{BTreeMap, HashMap};

use ash::vk::DescriptorType as Kind;
use rspirv::dr::{self, Operand};
use spirv::{Decoration, Dim, ExecutionMode, ExecutionModel as Model, Op, StorageClass, Word};

use super::Error;

/// What one location holds.
#[derive(Clone, Debug)]
pub struct Varying {
    pub location: u32,
    pub component: u32,
    /// As Slang spells it.
    pub scalar: String,
    pub lanes: u32,
    pub patch: bool,
    pub per_primitive: bool,
}

pub struct Entry {
    pub name: std::ffi::CString,
    pub model: Model,
    pub modes: Vec<ExecutionMode>,
    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    /// By set and binding: the types that it is used as, and its count, which is 0 if unbounded.
    pub descriptors: BTreeMap<(u32, u32), (Vec<Kind>, u32)>,
    /// The index and scalar type of each subpass input.
    pub attachments: Vec<(u32, String)>,
    /// How many vertices its inputs have.
    pub vertices: u32,
    /// What a task shader hands to a mesh shader, as Slang declarations that end in the type `Payload`.
    pub payload: Option<String>,
}

pub struct Module {
    pub entries: Vec<Entry>,
}

struct Reader<'m> {
    definitions: HashMap<Word, &'m dr::Instruction>,
    decorations: HashMap<(Word, Option<u32>, Decoration), u32>,
    constants: HashMap<Word, u32>,
}

fn word(instruction: &dr::Instruction, index: usize) -> Option<u32> {
    match *instruction.operands.get(index)? {
        Operand::IdRef(word) | Operand::LiteralBit32(word) => Some(word),
        _ => None,
    }
}

impl Module {
    pub fn read(words: &[u32]) -> Result<Module, Error> {
        // rspirv panics on an instruction that runs past the end.
        let mut at = 5;
        while let Some(length) = words.get(at).map(|first| first >> 16).filter(|&length| length > 0) {
            at += length as usize;
        }
        if at != words.len() {
            return Err(Error::invalid("this is not a well-formed SPIR-V module: an instruction has a wrong length"));
        }
        let parsed = std::panic::catch_unwind(|| crate::spirv::load(words))
            .map_err(|_| Error::invalid("this is not a well-formed SPIR-V module"))?;
        let module = parsed.map_err(|why| Error::invalid(format!("this is not a well-formed SPIR-V module: {why}")))?;
        let mut reader = Reader {
            definitions: HashMap::new(),
            decorations: HashMap::new(),
            constants: super::constants::defaults(&module),
        };
        for instruction in &module.types_global_values {
            // Only what is defined earlier is followed, so that a malformed module can't make a cycle.
            let is_nested = matches!(
                instruction.class.opcode,
                Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix | Op::TypeVector | Op::TypeSampledImage
            );
            if let Some(id) = instruction.result_id.filter(|_| {
                !is_nested || word(instruction, 0).is_some_and(|inner| reader.definitions.contains_key(&inner))
            }) {
                reader.definitions.entry(id).or_insert(instruction);
            }
        }
        for annotation in &module.annotations {
            let at = 1 + usize::from(annotation.class.opcode == Op::MemberDecorate);
            if let (Some(target), Some(&Operand::Decoration(decoration))) =
                (word(annotation, 0), annotation.operands.get(at))
            {
                reader.decorations.insert(
                    (target, word(annotation, 1).filter(|_| at == 2), decoration),
                    word(annotation, at + 1).unwrap_or(0),
                );
            }
        }
        let entries: Option<Vec<_>> = module.entry_points.iter().map(|entry| reader.entry(&module, entry)).collect();
        entries
            .filter(|entries| !entries.is_empty())
            .map(|entries| Module { entries })
            .ok_or_else(|| Error::invalid("the module has no entry point that can be read"))
    }
}

impl<'m> Reader<'m> {
    fn inner(&self, instruction: &dr::Instruction, index: usize) -> Option<&'m dr::Instruction> {
        self.definitions.get(&word(instruction, index)?).copied()
    }

    fn decoration(&self, target: Word, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&(target, None, decoration)).copied()
    }

    fn length(&self, array: &dr::Instruction) -> u32 {
        word(array, 1).and_then(|length| self.constants.get(&length)).copied().unwrap_or(1)
    }

    fn entry(&self, module: &'m dr::Module, declared: &dr::Instruction) -> Option<Entry> {
        let [Operand::ExecutionModel(model), Operand::IdRef(function), Operand::LiteralString(name), listed @ ..] =
            &declared.operands[..]
        else {
            return None;
        };
        let mode = |it: &dr::Instruction| {
            if let [Operand::IdRef(own), Operand::ExecutionMode(mode), ..] = it.operands[..] {
                (own == *function).then_some(mode)
            } else {
                None
            }
        };
        let (name, modes) =
            (std::ffi::CString::new(name.as_str()).ok()?, module.execution_modes.iter().filter_map(mode).collect());
        let mut entry = Entry {
            name,
            model: *model,
            modes,
            inputs: vec![],
            outputs: vec![],
            descriptors: BTreeMap::new(),
            attachments: vec![],
            vertices: 3,
            payload: None,
        };
        let lists_all = module.header.as_ref()?.version() >= (1, 4);
        for variable in module.types_global_values.iter().filter(|it| it.class.opcode == Op::Variable) {
            let (id, ty) = (
                variable.result_id?,
                self.definitions.get(&variable.result_type?).and_then(|pointer| self.inner(pointer, 1)),
            );
            let is_listed = listed.contains(&Operand::IdRef(id));
            match (variable.operands.first()?, ty) {
                (&Operand::StorageClass(class @ (StorageClass::Input | StorageClass::Output)), Some(ty))
                    if is_listed =>
                {
                    self.varying(&mut entry, id, ty, class)
                }
                (Operand::StorageClass(StorageClass::TaskPayloadWorkgroupEXT), Some(ty)) if is_listed => {
                    let mut structs = String::new();
                    entry.payload =
                        self.spell(ty, &mut structs, 0).map(|name| format!("{structs}typealias Payload = {name};"));
                }
                (&Operand::StorageClass(class), Some(ty)) if is_listed || !lists_all => {
                    self.descriptor(&mut entry, id, ty, class);
                }
                _ => {}
            }
        }
        Some(entry)
    }

    /// A type as Slang spells it. The structs in it are declared in `structs`.
    fn spell(&self, ty: &dr::Instruction, structs: &mut String, depth: u32) -> Option<String> {
        // A malformed struct may hold itself.
        (depth < 32 && structs.len() < 1 << 20).then_some(())?;
        let mut part = |index| self.spell(self.inner(ty, index)?, structs, depth + 1);
        Some(match ty.class.opcode {
            Op::TypeBool => "bool".into(),
            Op::TypeVector => format!("vector<{}, {}>", part(0)?, word(ty, 1)?),
            Op::TypeMatrix => format!("matrix<float, {}, {}>", word(ty, 1)?, word(self.inner(ty, 0)?, 1)?),
            Op::TypeArray => format!("Array<{}, {}>", part(0)?, self.length(ty)),
            Op::TypeStruct => {
                let fields: Option<String> =
                    (0..ty.operands.len()).map(|index| Some(format!("{} f{index}; ", part(index)?))).collect();
                let name = format!("S{}", structs.len());
                *structs += &format!("struct {name} {{ {} }}\n", fields?);
                name
            }
            _ => self.scalar(ty),
        })
    }

    fn scalar(&self, ty: &dr::Instruction) -> String {
        let sign = if word(ty, 1) == Some(0) { "u" } else { "" };
        if ty.class.opcode == Op::TypeFloat {
            format!("float{}_t", word(ty, 0).unwrap_or(32))
        } else {
            format!("{sign}int{}_t", word(ty, 0).unwrap_or(32))
        }
    }

    fn varying(&self, entry: &mut Entry, id: Word, mut ty: &'m dr::Instruction, class: StorageClass) {
        let has = |decoration| self.decoration(id, decoration).is_some();
        let arrayed = match class {
            StorageClass::Input => {
                matches!(entry.model, Model::TessellationControl | Model::TessellationEvaluation | Model::Geometry)
                    || has(Decoration::PerVertexKHR)
            }
            _ => matches!(entry.model, Model::TessellationControl | Model::MeshEXT),
        };
        if arrayed
            && !has(Decoration::Patch)
            && ty.class.opcode == Op::TypeArray
            && let Some(element) = self.inner(ty, 0)
        {
            entry.vertices = if class == StorageClass::Input { self.length(ty) } else { entry.vertices };
            ty = element;
        }
        let number = |decoration| self.decoration(id, decoration).unwrap_or(0);
        let mut next = Varying {
            location: number(Decoration::Location),
            component: number(Decoration::Component),
            scalar: String::new(),
            lanes: 1,
            patch: has(Decoration::Patch),
            per_primitive: has(Decoration::PerPrimitiveEXT),
        };
        if has(Decoration::Location)
            || self.decorations.contains_key(&(ty.result_id.unwrap_or(0), Some(0), Decoration::Location))
        {
            self.slots(
                ty,
                &mut next,
                if class == StorageClass::Input { &mut entry.inputs } else { &mut entry.outputs },
                0,
            );
        }
    }

    fn slots(&self, ty: &dr::Instruction, next: &mut Varying, found: &mut Vec<Varying>, depth: u32) -> Option<()> {
        (found.len() < 256 && depth < 16).then_some(())?;
        match ty.class.opcode {
            Op::TypeArray | Op::TypeMatrix => {
                let count = if ty.class.opcode == Op::TypeArray { self.length(ty) } else { word(ty, 1)? };
                (0..count.min(256)).try_for_each(|_| self.slots(self.inner(ty, 0)?, next, found, depth + 1))
            }
            Op::TypeStruct => (0..ty.operands.len()).try_for_each(|member| {
                let own = |decoration| self.decorations.get(&(ty.result_id?, Some(member as u32), decoration)).copied();
                next.location = own(Decoration::Location).unwrap_or(next.location);
                next.component = own(Decoration::Component).unwrap_or(0);
                self.slots(self.inner(ty, member)?, next, found, depth + 1)
            }),
            opcode => {
                let (scalar, lanes) =
                    if opcode == Op::TypeVector { (self.inner(ty, 0)?, word(ty, 1)?) } else { (ty, 1) };
                found.push(Varying { scalar: self.scalar(scalar), lanes, ..next.clone() });
                next.location = next.location.checked_add(1 + u32::from(word(scalar, 0) == Some(64) && lanes > 2))?;
                Some(())
            }
        }
    }

    fn descriptor(&self, entry: &mut Entry, id: Word, mut ty: &'m dr::Instruction, class: StorageClass) -> Option<()> {
        let (place, mut count) =
            ((self.decoration(id, Decoration::DescriptorSet)?, self.decoration(id, Decoration::Binding)?), 1u32);
        while matches!(ty.class.opcode, Op::TypeArray | Op::TypeRuntimeArray) {
            count = count.saturating_mul(if ty.class.opcode == Op::TypeArray { self.length(ty) } else { 0 });
            ty = self.inner(ty, 0)?;
        }
        let kind = match (ty.class.opcode, ty.operands.get(1), word(ty, 5) == Some(2)) {
            (Op::TypeSampler, ..) => Kind::SAMPLER,
            (Op::TypeSampledImage, ..) if self.inner(ty, 0)?.operands.get(1) == Some(&Operand::Dim(Dim::DimBuffer)) => {
                Kind::UNIFORM_TEXEL_BUFFER
            }
            (Op::TypeSampledImage, ..) => Kind::COMBINED_IMAGE_SAMPLER,
            (Op::TypeAccelerationStructureKHR, ..) => Kind::ACCELERATION_STRUCTURE_KHR,
            (Op::TypeImage, Some(Operand::Dim(Dim::DimSubpassData)), _) => {
                let (first, scalar) =
                    (self.decoration(id, Decoration::InputAttachmentIndex)?.min(64), self.scalar(self.inner(ty, 0)?));
                entry.attachments.extend((first..first + count.clamp(1, 64)).map(|index| (index, scalar.clone())));
                Kind::INPUT_ATTACHMENT
            }
            (Op::TypeImage, Some(Operand::Dim(Dim::DimBuffer)), storage) => {
                if storage {
                    Kind::STORAGE_TEXEL_BUFFER
                } else {
                    Kind::UNIFORM_TEXEL_BUFFER
                }
            }
            (Op::TypeImage, _, storage) => {
                if storage {
                    Kind::STORAGE_IMAGE
                } else {
                    Kind::SAMPLED_IMAGE
                }
            }
            _ if class == StorageClass::Uniform
                && self.decoration(ty.result_id?, Decoration::BufferBlock).is_none() =>
            {
                Kind::UNIFORM_BUFFER
            }
            _ => Kind::STORAGE_BUFFER,
        };
        let (kinds, most) = entry.descriptors.entry(place).or_insert((Vec::new(), count));
        *most = count.max(*most);
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
        Some(())
    }
}
