//! Reads from a SPIR-V module what a pipeline must be told: its entry points, descriptors and varyings.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::CString;

use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Dim, ExecutionMode, ExecutionModel as Model, Op, StorageClass};

use super::descriptors::{self, Descriptor, Place};
use super::{Binary, Malformed, storage_class, word};

/// `gl_MaxPatchVertices`.
const LARGEST_PATCH: u32 = 32;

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
    pub function: spirv::Word,
    pub name: CString,
    pub model: Model,
    pub modes: Vec<ExecutionMode>,
    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    pub descriptors: BTreeMap<Place, Descriptor>,
    /// The index and scalar type of each subpass input.
    pub attachments: Vec<(u32, String)>,
    /// How many vertices its inputs have.
    pub vertices: u32,
    /// What a task shader hands to a mesh shader, as Slang declarations that end in the type `Payload`.
    pub payload: Option<String>,
}

pub struct Module {
    pub words: Vec<u32>,
    pub binary: Binary,
    pub entries: Vec<Entry>,
}

impl Module {
    pub fn read(words: &[u32]) -> Result<Module, Malformed> {
        let binary = Binary::read(words)?;
        let entries: Option<Vec<_>> = binary.with_opcode(Op::EntryPoint).map(|it| binary.entry(it)).collect();
        match entries {
            Some(entries) if !entries.is_empty() => Ok(Module { words: words.to_vec(), binary, entries }),
            _ => Err(Malformed("the module has no entry point that can be read".into())),
        }
    }

    /// A module that draws with one vertex and one fragment shader is meant as one pipeline.
    pub fn pair(&self) -> Option<[&Entry; 2]> {
        let mut drawing: Vec<_> = self.entries.iter().filter(|it| it.model != Model::GLCompute).collect();
        drawing.sort_by_key(|entry| entry.model);
        let pair: [&Entry; 2] = drawing.try_into().ok()?;
        (pair.map(|entry| entry.model) == [Model::Vertex, Model::Fragment]).then_some(pair)
    }

    /// How far apart the elements are behind the pointers to a number, an address or a vector of this many bytes.
    pub fn pointer_strides(&self, bytes: u32) -> BTreeSet<u32> {
        let binary = &self.binary;
        let stride = |pointer: &Instruction| {
            let pointee = binary.operand(pointer, 1)?;
            let size = match pointee.class.opcode {
                Op::TypeInt | Op::TypeFloat => word(pointee, 0)? / 8,
                Op::TypeVector => (word(binary.component(pointee)?, 0)? / 8).saturating_mul(word(pointee, 1)?),
                Op::TypePointer => 8,
                _ => return None,
            };
            binary.decoration(pointer, Decoration::ArrayStride).filter(|_| size == bytes)
        };
        binary.with_opcode(Op::TypePointer).filter_map(stride).collect()
    }

    /// From SPIR-V 1.6 they are full anyway. VUID-RuntimeSpirv-OpTypeCooperativeMatrixKHR-10770.
    pub fn asks_for_full_subgroups(&self) -> bool {
        self.binary.version < (1, 6) && self.binary.with_opcode(Op::TypeCooperativeMatrixKHR).next().is_some()
    }

    pub fn uses_heaps(&self) -> bool {
        let heaps = [Operand::Capability(spirv::Capability::DescriptorHeapEXT)];
        self.binary.with_opcode(Op::Capability).any(|it| it.operands == heaps)
    }
}

impl Binary {
    fn entry(&self, declared: &Instruction) -> Option<Entry> {
        let [Operand::ExecutionModel(model), Operand::IdRef(function), Operand::LiteralString(name), listed @ ..] =
            &declared.operands[..]
        else {
            return None;
        };
        let mode = |it: &Instruction| match it.operands[..] {
            [Operand::IdRef(own), Operand::ExecutionMode(mode), ..] if own == *function => Some(mode),
            _ => None,
        };
        let mut entry = Entry {
            name: CString::new(name.as_str()).ok()?,
            function: *function,
            model: *model,
            modes: self.instructions.iter().filter_map(mode).collect(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            descriptors: BTreeMap::new(),
            attachments: Vec::new(),
            vertices: 3,
            payload: None,
        };
        // Before SPIR-V 1.4, only varyings are listed.
        let mut used: HashSet<_> = self.reached_from(*function);
        used.extend(listed.iter().filter_map(Operand::id_ref_any));
        let variables =
            self.instructions.iter().filter(|it| matches!(it.class.opcode, Op::Variable | Op::UntypedVariableKHR));
        for variable in variables.filter(|it| it.result_id.is_some_and(|id| used.contains(&id))) {
            self.add_variable(&mut entry, variable);
        }
        // GLSL's inputs have room for the largest patch, whatever the draw's is. It is usually the output's.
        if *model == Model::TessellationControl && entry.vertices == LARGEST_PATCH {
            let count = |it: &Instruction| match it.operands[..] {
                [
                    Operand::IdRef(own),
                    Operand::ExecutionMode(ExecutionMode::OutputVertices),
                    Operand::LiteralBit32(count),
                ] if own == *function => Some(count),
                _ => None,
            };
            entry.vertices = self.instructions.iter().find_map(count).unwrap_or(LARGEST_PATCH);
        }
        Some(entry)
    }

    fn add_variable(&self, entry: &mut Entry, variable: &Instruction) -> Option<()> {
        let ty = self.contents(variable)?;
        match storage_class(variable)? {
            class @ (StorageClass::Input | StorageClass::Output) => self.add_varying(entry, variable, ty, class),
            StorageClass::TaskPayloadWorkgroupEXT => {
                let mut structs = String::new();
                let name = self.spell(ty, &mut structs, 0)?;
                entry.payload = Some(format!("{structs}typealias Payload = {name};"));
            }
            _ => {
                let set = self.decoration(variable, Decoration::DescriptorSet)?;
                let binding = self.decoration(variable, Decoration::Binding)?;
                let descriptor = Descriptor::of(self, variable)?;
                if let Some(image) = descriptor.image.as_ref().filter(|image| image.dim == Dim::DimSubpassData) {
                    let first = self.decoration(variable, Decoration::InputAttachmentIndex)?.min(64);
                    let indices = first..first + descriptor.count.unwrap_or(1).clamp(1, 64);
                    entry.attachments.extend(indices.map(|index| (index, image.scalar.clone())));
                }
                descriptors::add(&mut entry.descriptors, (set, binding), &descriptor);
            }
        }
        Some(())
    }

    /// A type as Slang spells it. The structs in it are declared in `structs`.
    fn spell(&self, ty: &Instruction, structs: &mut String, depth: u32) -> Option<String> {
        if depth >= 32 || structs.len() >= 1 << 20 {
            return None;
        }
        let mut part = |index| self.spell(self.operand(ty, index)?, structs, depth + 1);
        Some(match ty.class.opcode {
            Op::TypeBool => "bool".into(),
            Op::TypeVector => format!("vector<{}, {}>", part(0)?, word(ty, 1)?),
            Op::TypeMatrix => format!("matrix<float, {}, {}>", word(ty, 1)?, word(self.operand(ty, 0)?, 1)?),
            Op::TypeArray => format!("Array<{}, {}>", part(0)?, self.length(ty)),
            Op::TypeStruct => {
                let fields: Option<String> =
                    (0..ty.operands.len()).map(|index| Some(format!("{} f{index}; ", part(index)?))).collect();
                let name = format!("S{}", structs.len());
                *structs += &format!("struct {name} {{ {} }}\n", fields?);
                name
            }
            _ => scalar_name(ty),
        })
    }

    fn add_varying<'b>(
        &'b self,
        entry: &mut Entry,
        variable: &Instruction,
        mut ty: &'b Instruction,
        class: StorageClass,
    ) {
        let has = |decoration| self.has(variable, decoration);
        let is_input = class == StorageClass::Input;
        let is_per_vertex = match entry.model {
            Model::TessellationControl => true,
            Model::TessellationEvaluation | Model::Geometry => is_input,
            Model::MeshEXT => !is_input,
            _ => has(Decoration::PerVertexKHR),
        };
        if is_per_vertex
            && !has(Decoration::Patch)
            && ty.class.opcode == Op::TypeArray
            && let Some(element) = self.operand(ty, 0)
        {
            if is_input {
                entry.vertices = self.length(ty);
            }
            ty = element;
        }
        let number = |decoration| self.decoration(variable, decoration).unwrap_or(0);
        let mut next = Varying {
            location: number(Decoration::Location),
            component: number(Decoration::Component),
            scalar: String::new(),
            lanes: 1,
            patch: has(Decoration::Patch),
            per_primitive: has(Decoration::PerPrimitiveEXT),
        };
        if has(Decoration::Location) || self.member_decoration(ty, 0, Decoration::Location).is_some() {
            self.slots(ty, &mut next, if is_input { &mut entry.inputs } else { &mut entry.outputs }, 0);
        }
    }

    fn slots(&self, ty: &Instruction, next: &mut Varying, found: &mut Vec<Varying>, depth: u32) -> Option<()> {
        if found.len() >= 256 || depth >= 16 {
            return None;
        }
        match ty.class.opcode {
            Op::TypeArray | Op::TypeMatrix => {
                let count = if ty.class.opcode == Op::TypeArray { self.length(ty) } else { word(ty, 1)? };
                (0..count.min(256)).try_for_each(|_| self.slots(self.operand(ty, 0)?, next, found, depth + 1))
            }
            Op::TypeStruct => (0..ty.operands.len()).try_for_each(|member| {
                next.location = self.member_decoration(ty, member, Decoration::Location).unwrap_or(next.location);
                next.component = self.member_decoration(ty, member, Decoration::Component).unwrap_or(0);
                self.slots(self.operand(ty, member)?, next, found, depth + 1)
            }),
            opcode => {
                let scalar = self.component(ty)?;
                let lanes = if opcode == Op::TypeVector { word(ty, 1)? } else { 1 };
                found.push(Varying { scalar: scalar_name(scalar), lanes, ..next.clone() });
                next.location = next.location.checked_add(1 + u32::from(word(scalar, 0) == Some(64) && lanes > 2))?;
                Some(())
            }
        }
    }
}

/// As Slang spells it.
pub fn scalar_name(ty: &Instruction) -> String {
    let bits = word(ty, 0).unwrap_or(32);
    match ty.class.opcode {
        Op::TypeFloat => format!("float{bits}_t"),
        _ if word(ty, 1) == Some(0) => format!("uint{bits}_t"),
        _ => format!("int{bits}_t"),
    }
}
