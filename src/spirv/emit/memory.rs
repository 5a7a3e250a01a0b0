//! Access chains, loads and stores, and the conversion between a value and its laid-out form.

use spirv::{Decoration, MemoryAccess, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::types::Key;
use crate::diagnostics::Code;
use crate::ir::{AccessMarks, GlobalId, Holds, Op, Rule, Shape, Ty, Value};
use crate::lang::Scalar;
use crate::layout::Layout;
use crate::limits;

/// naga can't read `OpCopyLogical`, so it is kept for values with more pieces than this.
const COPIED_BY_PIECES: u32 = 32;

/// An address as SPIR-V needs it: where it starts, and what kind of memory it is in.
#[derive(Clone)]
pub struct Chain {
    pub base: Word,
    pub indices: Vec<Word>,
    pub class: StorageClass,
    pub layout: Option<Layout>,
    /// Set while it names a whole struct that is itself a block.
    pub block: Option<Key>,
    pub non_uniform: bool,
}

impl Chain {
    pub fn new(base: Word, class: StorageClass) -> Chain {
        Chain { base, indices: Vec::new(), class, layout: None, block: None, non_uniform: false }
    }
}

impl Emitter<'_> {
    pub(super) fn variable(&mut self, pointee: Word, class: StorageClass, initializer: Option<Word>) -> Word {
        let (pointer, id) = (self.pointer_type(class, pointee), self.fresh());
        self.declare(
            Opcode::Variable,
            Some(pointer),
            id,
            &[class as u32].into_iter().chain(initializer).collect::<Vec<_>>(),
        )
    }

    pub(super) fn global(&mut self, global: GlobalId) -> Word {
        let class = self.program.globals[global.index()].class;
        let id = self.globals.get(&global).copied().unwrap_or_else(|| {
            let declared = self.program.globals[global.index()].clone();
            let pointee = self.ty(declared.field.ty);
            let id = self.variable(pointee, class, None);
            let address = self.program.types.address(declared.field.ty);
            self.mark_pointer_holder(id, address);
            self.require_storage(declared.field.ty, class);
            self.require_for(rspirv::dr::Operand::StorageClass(class));
            self.name(id, None, &declared.field.name);
            for (decoration, value) in declared.decorations {
                match value.filter(|_| decoration == Decoration::BuiltIn).and_then(spirv::BuiltIn::from_u32) {
                    Some(builtin) => self.require_builtin(builtin),
                    None if decoration == Decoration::Volatile && self.uses_vulkan_memory_model() => continue,
                    None => self.require_for(rspirv::dr::Operand::Decoration(decoration)),
                }
                self.decorate(id, None, decoration, value);
            }
            *self.globals.entry(global).or_insert(id)
        });
        self.used.insert((id, matches!(class, StorageClass::Input | StorageClass::Output)));
        id
    }

    fn chain(&mut self, address: Value) -> Chain {
        let (root, path) = self.program.path_of(address);
        let mut ty = self.program.types.pointee(self.program[root].ty);
        let mut chain = match self.program[root].op {
            Op::Global(global) => Chain::new(self.global(global), self.program.globals[global.index()].class),
            Op::Contents => self.buffer_chain(self.program[root].args[0], ty),
            Op::Texel => self.texel_chain(root),
            Op::Pointee => self.pointee_chain(self.program[root].args[0], ty),
            _ => Chain::new(self.id(root), StorageClass::Function),
        };
        for index in path {
            let position = self.program.index_of(index).unwrap_or(0);
            chain.layout = chain.layout.map(|layout| layout.of_part(self.program.types.get(ty)));
            let member = self.program.types.record(ty).zip(chain.layout).map(|(record, layout)| {
                let field = &record.fields[position as usize];
                chain.layout = Some(self.layouts.with_rule(layout.rule).of_field(field));
                self.member_index(ty, position)
            });
            // A negative constant is out of bounds either way, but only an unsigned one is valid.
            let member = member.or(self.program.index_of(index).filter(|&it| it > i32::MAX as u32));
            chain.indices.push(member.map(|member| self.uint(member)).unwrap_or_else(|| self.id(index)));
            (ty, chain.block) = (self.program.types.part(ty, position), None);
        }
        chain
    }

    /// A field's place among those of its struct that are stored.
    fn member_index(&mut self, ty: Ty, field: u32) -> u32 {
        if !self.unstored.contains_key(&ty) {
            let record = self.program.types.record(ty).unwrap_or_default();
            let unstored = (0..).zip(&record.fields).filter(|it| !self.is_stored(it.1.ty)).map(|it| it.0).collect();
            self.unstored.insert(ty, unstored);
        }
        field - self.unstored[&ty].partition_point(|&earlier| earlier < field) as u32
    }

    /// Steps into the struct that holds `contents`, unless that is the contents' own.
    pub(super) fn enter_block(&mut self, chain: &mut Chain, key: Key, contents: Ty) {
        match key {
            Key::Value(..) => {}
            _ if self.program.types.record(contents).is_some() => chain.block = Some(key),
            _ => chain.indices.push(self.uint(0)),
        }
    }

    fn pointee_chain(&mut self, pointer: Value, pointee: Ty) -> Chain {
        let Shape::Pointer(_, Some(rule)) = self.program.types.get(self.program[pointer].ty) else {
            unreachable!("other pointers are folded or refused")
        };
        let layout = self.layouts.with_rule(rule);
        let mut chain =
            Chain { layout: Some(layout), ..Chain::new(self.id(pointer), StorageClass::PhysicalStorageBuffer) };
        self.enter_block(&mut chain, self.pointee_key(pointee, layout), pointee);
        chain
    }

    fn stored_type(&mut self, chain: &Chain, ty: Ty) -> Word {
        chain.block.map(|key| self.keyed(key)).unwrap_or_else(|| self.laid_out(ty, chain.layout))
    }

    pub(super) fn materialize(&mut self, chain: &Chain, pointee: Word) -> Word {
        if chain.indices.is_empty() {
            return chain.base;
        }
        let pointer = self.pointer_type(chain.class, pointee);
        let id = self.compute(Opcode::AccessChain, pointer, &[&[chain.base], &chain.indices[..]].concat());
        self.mark_non_uniform(id, chain.non_uniform);
        id
    }

    pub(super) fn pointer(&mut self, address: Value) -> (Word, Chain) {
        let chain = self.chain(address);
        let id = self.body.reusable.get(&address).copied().unwrap_or_else(|| {
            let pointee = self.stored_type(&chain, self.program.types.pointee(self.program[address].ty));
            self.materialize(&chain, pointee)
        });
        self.body.reusable.insert(address, id);
        (id, chain)
    }

    pub(super) fn load(&mut self, address: Value, marks: AccessMarks) -> Word {
        let ty = self.program.types.pointee(self.program[address].ty);
        let (pointer, chain) = self.pointer(address);
        let stored = self.stored_type(&chain, ty);
        let access = self.access_operands(address, &chain, marks, MemoryAccess::MAKE_POINTER_VISIBLE);
        let loaded = self.compute(Opcode::Load, stored, &[vec![pointer], access].concat());
        chain.layout.map_or(loaded, |layout| self.change_layout(loaded, ty, layout, stored, false))
    }

    pub(super) fn store(&mut self, address: Value, value: Value, marks: AccessMarks) {
        let ty = self.program[value].ty;
        let (pointer, chain) = self.pointer(address);
        let value = self.id(value);
        let stored = self.stored_type(&chain, ty);
        let access = self.access_operands(address, &chain, marks, MemoryAccess::MAKE_POINTER_AVAILABLE);
        let value = chain.layout.map_or(value, |layout| self.change_layout(value, ty, layout, stored, true));
        self.act(Opcode::Store, &[vec![pointer, value], access].concat());
    }

    fn has_same_members(&self, ty: Ty) -> bool {
        match self.program.types.get(ty) {
            Shape::Array(element, _) => self.has_same_members(element),
            _ => self.program.types.record(ty).is_none_or(|record| {
                record.fields.iter().all(|field| self.is_stored(field.ty) && self.has_same_members(field.ty))
            }),
        }
    }

    /// Converts a value to its laid-out type `stored`, or back.
    fn change_layout(&mut self, value: Word, ty: Ty, layout: Layout, stored: Word, to_memory: bool) -> Word {
        let plain = self.ty(ty);
        let target = if to_memory { stored } else { plain };
        if stored == plain {
            return value;
        } else if let Some((_, count)) = self.program.types.lanes(ty).filter(|_| !layout.is_spread) {
            return if to_memory {
                self.convert_lanes(value, Scalar::Bool, layout.stored(Scalar::Bool), count)
            } else {
                self.convert_lanes(value, layout.stored(Scalar::Bool), Scalar::Bool, count)
            };
        } else if self.version() >= crate::lang::Version::V1_4
            && self.program.types.piece_count(ty) > COPIED_BY_PIECES
            && !self.program.types.holds(ty).contains(Holds::BOOL)
            && self.has_same_members(ty)
            && layout.rule != Rule::Direct3D
        {
            return self.compute(Opcode::CopyLogical, target, &[value]);
        }
        let Some(count) = self.count_copied_parts(ty) else { return value };
        let layout = layout.of_part(self.program.types.get(ty));
        let (record, mut parts, mut member) = (self.program.types.record(ty), Vec::new(), 0);
        for index in 0..count {
            let part = self.program.types.part(ty, index);
            let (layout, plain) = (
                record
                    .as_ref()
                    .map_or(layout, |it| self.layouts.with_rule(layout.rule).of_field(&it.fields[index as usize])),
                self.ty(part),
            );
            if !self.is_stored(part) {
                parts.extend((!to_memory).then(|| self.declare_once(Opcode::Undef, plain, &[])));
                continue;
            }
            let stored = self.laid_out(part, Some(layout));
            let inner = if to_memory {
                self.compute(Opcode::CompositeExtract, plain, &[value, index])
            } else {
                self.compute(Opcode::CompositeExtract, stored, &[value, member])
            };
            parts.push(self.change_layout(inner, part, layout, stored, to_memory));
            member += 1;
        }
        self.compute(Opcode::CompositeConstruct, target, &parts)
    }

    /// How many parts it has, unless copying them one by one would pass a limit.
    fn count_copied_parts(&mut self, ty: Ty) -> Option<u32> {
        if self.copied_parts > limits::COPIED_PARTS {
            return None;
        }
        let types = &self.program.types;
        let Some(count) = types.part_count(ty).filter(|_| types.piece_count(ty) <= limits::EXPANDED_ELEMENTS) else {
            let what = "this array's length is not fixed, or is too great to copy it element by element";
            self.passes_limit(what, limits::EXPANDED_ELEMENTS as usize);
            return None;
        };
        self.copied_parts += count as usize;
        if self.copied_parts > limits::COPIED_PARTS {
            self.passes_limit("too many elements are copied between layouts", limits::COPIED_PARTS);
        }
        Some(count)
    }

    pub(super) fn address_of(&mut self, address: Value, ty: Ty) -> Word {
        let (pointer, chain) = self.pointer(address);
        if chain.layout.is_some_and(|layout| !self.keeps_layout(address, layout, ty)) {
            let message = format!("this isn't laid out in memory as a `{}` would read it", self.program.types.show(ty));
            self.reports.add(Code::Origin, self.span, message).note("keep a pointer to the struct around it");
        }
        let ty = self.ty(ty);
        self.compute(Opcode::Bitcast, ty, &[pointer])
    }

    /// Whether a `pointer` to the place finds its parts where `layout` has put them.
    fn keeps_layout(&mut self, address: Value, layout: Layout, pointer: Ty) -> bool {
        let (types, place) = (&self.program.types, &self.program[address]);
        let Shape::Pointer(_, Some(rule)) = types.get(pointer) else { return true };
        let (pointee, own) = (types.pointee(place.ty), self.layouts.with_rule(rule));
        let is_row = place.op == Op::Access && types.is_native_matrix(types.pointee(self.program[place.args[0]].ty));
        let [found, expected] = [layout, own].map(|layout| self.layouts.measure(types, pointee, layout));
        (layout.row_major || !is_row)
            && (layout.row_major == own.row_major || !types.has_native_matrix(pointee))
            && (types.lanes(pointee).is_some()
                || (found.stride, &found.offsets) == (expected.stride, &expected.offsets))
    }

    pub(super) fn array_length(&mut self, array: Value) -> Word {
        let (root, path) = self.program.path_of(array);
        let contents = self.program.types.pointee(self.program[root].ty);
        let mut chain = self.chain(root);
        let field = path
            .first()
            .and_then(|&index| self.program.index_of(index))
            .filter(|_| self.program.types.record(contents).is_some());
        let member = field.map_or(0, |field| self.member_index(contents, field));
        if chain.block.is_none() {
            chain.indices.pop();
        }
        let block = self.keyed(Key::Block(contents, chain.layout.expect("a buffer has a layout")));
        let (block, result) = (self.materialize(&chain, block), self.ty(Ty::UINT));
        self.compute(Opcode::ArrayLength, result, &[block, member])
    }

    /// SPIR-V indexes only memory at run time, so the value is put there first.
    pub(super) fn extract_dynamic(&mut self, whole: Value, index: Value, ty: Ty) -> Word {
        let (whole_type, id) = (self.ty(self.program[whole].ty), self.id(whole));
        let mut chain = if self.program[whole].op.is_constant() {
            let table = self
                .tables
                .get(&whole)
                .copied()
                .unwrap_or_else(|| self.variable(whole_type, StorageClass::Private, Some(id)));
            self.tables.insert(whole, table);
            self.used.insert((table, false));
            Chain::new(table, StorageClass::Private)
        } else {
            let copy = self.body.reusable.get(&whole).copied().unwrap_or_else(|| {
                let copy = self.local_variable(self.program[whole].ty);
                self.act(Opcode::Store, &[copy, id]);
                copy
            });
            self.body.reusable.insert(whole, copy);
            Chain::new(copy, StorageClass::Function)
        };
        chain.indices.push(self.id(index));
        let element = self.ty(ty);
        let pointer = self.materialize(&chain, element);
        self.compute(Opcode::Load, element, &[pointer])
    }
}
