//! How the code uses each resource and variable. Other platforms put in a declaration what Vulkan leaves to each use.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op as Opcode;

use crate::interface::Compiled;
use crate::ir::{GlobalId, Image, Op, Program, ResourceId, Template, Ty, Value};
use crate::lang::Stage;
use crate::layout::Layout;

/// The fields that lead to a number, without the indices of arrays between them.
pub type Path = Vec<u32>;

#[derive(Clone, Default)]
pub struct Usage {
    pub is_in_vertex_stage: bool,
    pub reads: bool,
    pub writes: bool,
    /// What a buffer is read as.
    pub views: Vec<(Ty, Layout)>,
    pub atomics: Vec<Path>,
    /// Whether it stores less than a word.
    pub stores_narrowly: bool,
    /// With the format that its first use has.
    pub image: Option<Image>,
    pub compares: bool,
    /// Whether it is sampled without a comparison.
    pub samples: bool,
    /// For a texture: the first sampler that it is used with.
    pub sampler: Option<ResourceId>,
}

pub struct Survey {
    /// By resource. A view counts for what it is a view of.
    pub resources: Vec<Usage>,
    pub shared_atomics: FxHashMap<GlobalId, Vec<Path>>,
    /// The variables that some function other than an entry point's own uses.
    pub widely_used: FxHashSet<GlobalId>,
}

pub fn unmarked(program: &Program, mut descriptor: Value) -> Value {
    while program[descriptor].op == Op::NonUniform {
        descriptor = program[descriptor].args[0];
    }
    descriptor
}

/// The texture and the sampler of an image operand. A combined sampler is both.
pub fn halves(program: &Program, operand: Value) -> [Value; 2] {
    let operand = unmarked(program, operand);
    match (program[operand].op, &program[operand].args[..]) {
        (Op::Combine, &[texture, sampler]) => [halves(program, texture)[0], halves(program, sampler)[1]],
        _ => [operand; 2],
    }
}

pub fn resource_of(program: &Program, descriptor: Value) -> Option<ResourceId> {
    let (id, _) = program.named_resource(unmarked(program, descriptor))?;
    Some(program[id].view_of.unwrap_or(id))
}

fn fields_to(program: &Program, mut address: Value) -> Path {
    let mut path = Path::new();
    while let (Op::Access, &[whole, index]) = (program[address].op, &program[address].args[..]) {
        path.extend(program.index_of(index).filter(|_| program.types.is_struct(program.pointee_of(whole))));
        address = whole;
    }
    path.reverse();
    path
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn has_narrow_part(program: &Program, ty: Ty, layout: Layout) -> bool {
    let inner = program.types.innermost(ty);
    program.types.scalar_of(inner).is_some_and(|scalar| layout.stored(scalar).bits() < 32)
        || program.types.fields(inner).iter().any(|field| has_narrow_part(program, field.ty, layout))
}

impl Survey {
    pub fn of(compiled: &Compiled) -> Survey {
        let program = &compiled.program;
        let resources = vec![Usage::default(); program.resources.len()];
        let mut survey = Survey { resources, shared_atomics: Default::default(), widely_used: Default::default() };
        for interface in &compiled.interfaces {
            program.for_each_instruction(&interface.functions, |value| {
                _ = survey.note(compiled, interface.entry.stage, value)
            });
            program.for_each_instruction(&interface.functions[1..], |value| {
                let globals = program[value].args.iter().map(|&arg| program[arg].op);
                survey
                    .widely_used
                    .extend(globals.filter_map(|op| if let Op::Global(id) = op { Some(id) } else { None }));
            });
        }
        survey
    }

    fn usage(&mut self, program: &Program, descriptor: Value) -> Option<&mut Usage> {
        Some(&mut self.resources[resource_of(program, descriptor)?.index()])
    }

    fn note(&mut self, compiled: &Compiled, stage: Stage, value: Value) -> Option<()> {
        let (program, args) = (&compiled.program, &compiled.program[value].args);
        match program[value].op {
            Op::Handle(_) => self.usage(program, value)?.is_in_vertex_stage |= stage == Stage::Vertex,
            Op::Contents => {
                let view = (program.pointee_of(value), compiled.layouts.at(program, value)?);
                add(&mut self.usage(program, args[0])?.views, view);
            }
            Op::Store | Op::MarkedStore(_) => self.note_write(compiled, args[0])?,
            Op::Spirv(_) => {
                let template = program.template(value)?;
                let first = program.operand(value, 0).filter(|&it| program.types.image(program[it].ty).is_some());
                if let Some(image) = first {
                    return self.note_image(program, template, image);
                }
                let address = *args.iter().find(|&&arg| program.is_address(arg))?;
                if template.is_atomic() {
                    self.note_atomic(program, address);
                }
                if template.opcode != Opcode::AtomicLoad {
                    self.note_write(compiled, address)?;
                }
            }
            _ => {}
        }
        Some(())
    }

    fn buffer(&mut self, program: &Program, address: Value) -> Option<&mut Usage> {
        let root = &program[program.root_of(address)];
        self.usage(program, *root.args.first().filter(|_| root.op == Op::Contents)?)
    }

    fn note_write(&mut self, compiled: &Compiled, address: Value) -> Option<()> {
        let program = &compiled.program;
        let usage = self.buffer(program, address)?;
        usage.writes = true;
        usage.stores_narrowly |=
            has_narrow_part(program, program.pointee_of(address), compiled.layouts.at(program, address)?);
        Some(())
    }

    fn note_atomic(&mut self, program: &Program, address: Value) {
        let paths = match program[program.root_of(address)].op {
            Op::Global(global) => Some(self.shared_atomics.entry(global).or_default()),
            _ => self.buffer(program, address).map(|usage| &mut usage.atomics),
        };
        paths.into_iter().for_each(|paths| add(paths, fields_to(program, address)));
    }

    fn note_image(&mut self, program: &Program, template: &Template, operand: Value) -> Option<()> {
        let [texture, sampler] = halves(program, operand);
        let usage = self.usage(program, texture)?;
        usage.image = usage.image.or(program.image_of(texture));
        usage.reads |= template.is_image_read();
        usage.writes |= template.opcode == Opcode::ImageWrite;
        if template.uses_sampler() {
            usage.sampler = usage.sampler.or(resource_of(program, sampler));
            for half in [texture, sampler] {
                let usage = self.usage(program, half)?;
                *if template.compares() { &mut usage.compares } else { &mut usage.samples } = true;
            }
        }
        Some(())
    }
}
