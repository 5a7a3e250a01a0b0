//! Access chains, loads and stores.

use spirv::{MemoryAccess, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::copies::{Stored, Way};
use super::module::Words;
use super::types::Key;
use crate::ir::{AccessMarks, Op, Ty, Value};
use crate::layout::Layout;

/// An address as SPIR-V needs it: where it starts, and what kind of memory it is in.
pub struct Chain {
    pub base: Word,
    pub indices: Words,
    pub class: StorageClass,
    pub layout: Option<Layout>,
    /// Set while it names a whole struct that is itself a block.
    pub block: Option<Key>,
    pub is_non_uniform: bool,
}

impl Chain {
    pub fn new(base: Word, class: StorageClass) -> Chain {
        Chain { base, indices: Words::new(), class, layout: None, block: None, is_non_uniform: false }
    }
}

/// A chain that has been emitted.
pub struct Pointer {
    pub id: Word,
    /// The type that it points to.
    pointee: Word,
    pub class: StorageClass,
    pub layout: Option<Layout>,
}

impl Emitter<'_> {
    fn chain(&mut self, address: Value) -> Chain {
        let program = self.program;
        match (program[address].op, &program[address].args[..]) {
            (Op::Access, &[whole, index]) => {
                let mut chain = self.chain(whole);
                self.step(&mut chain, program.pointee_of(whole), index);
                chain
            }
            (Op::Global(global), _) => Chain::new(self.global(global), program[global].class),
            (Op::Contents, _) => self.buffer_chain(address),
            (Op::Texel, _) => self.texel_chain(address),
            (Op::Pointee, _) => self.pointee_chain(address),
            _ => Chain::new(self.id(address), StorageClass::Function),
        }
    }

    fn step(&mut self, chain: &mut Chain, whole: Ty, index: Value) {
        let types = &self.program.types;
        let position = self.program.index_of(index);
        let literal = match position {
            Some(field) if chain.layout.is_some() && types.is_struct(whole) => Some(self.member_index(whole, field)),
            // A negative constant is out of bounds either way, but only an unsigned one is valid.
            _ => position.filter(|&it| it > i32::MAX as u32),
        };
        chain.indices.push(literal.map(|literal| self.uint(literal)).unwrap_or_else(|| self.id(index)));
        chain.layout = chain.layout.map(|layout| self.layouts.of_part(types, whole, layout, position.unwrap_or(0)));
        chain.block = None;
    }

    /// Steps into the struct that holds `contents`, unless that is the contents' own.
    pub(super) fn enter_block(&mut self, chain: &mut Chain, key: Key, contents: Ty) {
        match key {
            Key::Value(..) => {}
            _ if self.program.types.is_struct(contents) => chain.block = Some(key),
            _ => chain.indices.push(self.uint(0)),
        }
    }

    fn pointee_chain(&mut self, address: Value) -> Chain {
        let program = self.program;
        let layout = self.layouts.at(program, address).expect("other pointers are folded or refused");
        let pointer = self.id(program[address].args[0]);
        let mut chain = Chain { layout: Some(layout), ..Chain::new(pointer, StorageClass::PhysicalStorageBuffer) };
        let pointee = program.pointee_of(address);
        self.enter_block(&mut chain, self.pointee_key(pointee, layout), pointee);
        chain
    }

    pub(super) fn materialize(&mut self, chain: &Chain, pointee: Word) -> Word {
        if chain.indices.is_empty() {
            return chain.base;
        }
        let pointer = self.pointer_type(chain.class, pointee);
        let mut operands = Words::from_slice(&[chain.base]);
        operands.extend_from_slice(&chain.indices);
        let id = self.compute(Opcode::AccessChain, pointer, &operands);
        self.mark_non_uniform(id, chain.is_non_uniform);
        id
    }

    pub(super) fn pointer(&mut self, address: Value) -> Pointer {
        let chain = self.chain(address);
        let pointee = match chain.block {
            Some(block) => self.keyed(block),
            None => self.laid_out(self.program.pointee_of(address), chain.layout),
        };
        let id = match self.body.reusable.get(&address) {
            Some(&known) => known,
            None => {
                let id = self.materialize(&chain, pointee);
                *self.body.reusable.entry(address).or_insert(id)
            }
        };
        Pointer { id, pointee, class: chain.class, layout: chain.layout }
    }

    /// Between a `ty` and what the pointer points to.
    fn adapt(&mut self, value: Word, ty: Ty, pointer: &Pointer, way: Way) -> Word {
        pointer
            .layout
            .map_or(value, |layout| self.change_layout(value, Stored { ty, layout, id: pointer.pointee }, way))
    }

    pub(super) fn load(&mut self, address: Value, marks: AccessMarks) -> Word {
        let pointer = self.pointer(address);
        let mut operands = self.access_operands(address, &pointer, marks, MemoryAccess::MAKE_POINTER_VISIBLE);
        operands.insert(0, pointer.id);
        let loaded = self.compute(Opcode::Load, pointer.pointee, &operands);
        self.adapt(loaded, self.program.pointee_of(address), &pointer, Way::FromMemory)
    }

    pub(super) fn store(&mut self, address: Value, value: Value, marks: AccessMarks) {
        let pointer = self.pointer(address);
        let mut operands = self.access_operands(address, &pointer, marks, MemoryAccess::MAKE_POINTER_AVAILABLE);
        let id = self.id(value);
        let stored = self.adapt(id, self.program[value].ty, &pointer, Way::ToMemory);
        operands.insert_from_slice(0, &[pointer.id, stored]);
        self.act(Opcode::Store, &operands);
    }

    pub(super) fn address_of(&mut self, address: Value, ty: Ty) -> Word {
        let pointer = self.pointer(address).id;
        let ty = self.ty(ty);
        self.compute(Opcode::Bitcast, ty, &[pointer])
    }

    /// The array is a block's last member, or else all that the block holds.
    pub(super) fn array_length(&mut self, array: Value) -> Word {
        let program = self.program;
        let (root, path) = program.path_of(array);
        let contents = program.pointee_of(root);
        let mut chain = self.chain(root);
        let member = match chain.block {
            Some(_) => {
                path.first().and_then(|&it| program.index_of(it)).map_or(0, |it| self.member_index(contents, it))
            }
            None => {
                chain.indices.pop();
                0
            }
        };
        let block = self.keyed(Key::Block(contents, chain.layout.expect("a buffer has a layout")));
        let block = self.materialize(&chain, block);
        let result = self.ty(Ty::UINT);
        self.compute(Opcode::ArrayLength, result, &[block, member])
    }

    /// SPIR-V indexes only memory at run time, so the value is put there first.
    pub(super) fn extract_through_memory(&mut self, ty: Ty, whole: Value, index: Value) -> Word {
        let mut chain = match self.program[whole].op.is_constant() {
            true => Chain::new(self.table(whole), StorageClass::Private),
            false => Chain::new(self.local_copy(whole), StorageClass::Function),
        };
        chain.indices.push(self.id(index));
        let element = self.ty(ty);
        let pointer = self.materialize(&chain, element);
        self.compute(Opcode::Load, element, &[pointer])
    }

    fn local_copy(&mut self, value: Value) -> Word {
        if let Some(&known) = self.body.reusable.get(&value) {
            return known;
        }
        let copy = self.local_variable(self.program[value].ty);
        let id = self.id(value);
        self.act(Opcode::Store, &[copy, id]);
        self.body.reusable.insert(value, copy);
        copy
    }
}
