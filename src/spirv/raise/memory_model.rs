//! Makes an entry point's barriers and atomics mean under the module's memory model what they mean in the source.
//!
//! It needs their scopes and semantics constant. Under the Vulkan memory model they order only non-private accesses,
//! and only if they say that they make writes available or visible. Afterwards `Program::ordered_memory` says which
//! accesses those must be.

use spirv::{MemorySemantics as Semantics, Op as Opcode, Scope};

use super::Module;
use crate::interface::Interface;
use crate::ir::{Builder, Value};
use crate::lang::{Flags, Stage};

const STORAGE: Semantics = Semantics::UNIFORM_MEMORY.union(Semantics::WORKGROUP_MEMORY).union(Semantics::IMAGE_MEMORY);
const ACQUIRES: Semantics = Semantics::ACQUIRE.union(Semantics::ACQUIRE_RELEASE);
const RELEASES: Semantics = Semantics::RELEASE.union(Semantics::ACQUIRE_RELEASE);

/// A barrier or an atomic.
struct Synchronization {
    value: Value,
    opcode: Opcode,
    /// The position of its memory scope among the operands.
    position: usize,
    scope: Scope,
    semantics: Semantics,
}

pub fn run(module: &mut Module<'_>) {
    for interface in module.interfaces.iter() {
        raise_entry_point(module.b, interface, module.target.has_vulkan_memory_model());
    }
}

fn raise_entry_point(b: &mut Builder, interface: &Interface, is_vulkan: bool) {
    let is_hull = interface.entry.stage == Stage::Hull;
    if !is_vulkan && !is_hull {
        return;
    }
    let mut all = Vec::new();
    b.for_each_instruction(&interface.functions, |value| all.extend(read(b, value)));
    // A memory barrier and then a control barrier is the usual way to write both in one.
    let fenced: Semantics =
        all.iter().filter(|it| it.opcode == Opcode::MemoryBarrier).map(|it| it.semantics & STORAGE).collect();
    for one in &mut all {
        if is_vulkan {
            one.strengthen(b, fenced, is_hull);
            b.ordered_memory.buffers |= one.semantics.contains(Semantics::UNIFORM_MEMORY);
            b.ordered_memory.images |= one.semantics.contains(Semantics::IMAGE_MEMORY);
        } else {
            one.leave_out_the_group();
        }
        one.write(b);
    }
}

fn number_at(b: &Builder, value: Value, position: usize) -> Option<u32> {
    b.index_of(b.operand(value, position)?)
}

fn set_number_at(b: &mut Builder, value: Value, position: usize, number: u32) {
    if let Some(index) = b.template(value).and_then(|template| template.argument(position)) {
        b[value].args[index] = b.uint(number);
    }
}

fn read(b: &Builder, value: Value) -> Option<Synchronization> {
    let template = b.template(value)?;
    let position = template.memory_scope()?;
    Some(Synchronization {
        value,
        opcode: template.opcode,
        position,
        scope: Scope::from_u32(number_at(b, value, position)?)?,
        semantics: Semantics::from_bits(number_at(b, value, position + 1)?)?,
    })
}

impl Synchronization {
    fn strengthen(&mut self, b: &Builder, fenced: Semantics, is_hull: bool) {
        match self.opcode {
            Opcode::ControlBarrier if is_hull && matches!(self.scope, Scope::Workgroup | Scope::Invocation) => {
                self.scope = Scope::Workgroup;
                self.semantics =
                    self.semantics & STORAGE | fenced | Semantics::OUTPUT_MEMORY | Semantics::ACQUIRE_RELEASE;
            }
            Opcode::ControlBarrier if self.semantics.contains(Semantics::ACQUIRE_RELEASE) => self.semantics |= fenced,
            Opcode::ControlBarrier | Opcode::MemoryBarrier => {}
            _ if b.qualifiers_at(b[self.value].args[0]).contains(Flags::VOLATILE) => {
                self.semantics |= Semantics::VOLATILE
            }
            _ => {}
        }
        self.semantics.set(Semantics::MAKE_AVAILABLE, self.semantics.intersects(RELEASES));
        self.semantics.set(Semantics::MAKE_VISIBLE, self.semantics.intersects(ACQUIRES));
    }

    /// In the older model a hull shader's barrier orders its outputs by itself, and may not name the group
    /// (VUID-StandaloneSpirv-ExecutionModel-07320).
    fn leave_out_the_group(&mut self) {
        match (self.opcode, self.scope) {
            (Opcode::MemoryBarrier, Scope::Workgroup) => {
                self.scope = Scope::Device;
                self.semantics = Semantics::ACQUIRE_RELEASE | Semantics::UNIFORM_MEMORY;
            }
            (Opcode::ControlBarrier, Scope::Workgroup) => {
                self.scope = Scope::Invocation;
                self.semantics = Semantics::empty();
            }
            _ => {}
        }
    }

    fn write(&self, b: &mut Builder) {
        set_number_at(b, self.value, self.position, self.scope as u32);
        set_number_at(b, self.value, self.position + 1, self.semantics.bits());
        if self.opcode == Opcode::AtomicCompareExchange
            && let Some(bits) = number_at(b, self.value, self.position + 2)
        {
            // A comparison that fails is a load, and may be no stronger than one that succeeds.
            let mut failure = Semantics::from_bits_retain(bits) | self.semantics & Semantics::VOLATILE;
            if failure.intersects(ACQUIRES) {
                failure |= self.semantics & Semantics::MAKE_VISIBLE;
            }
            set_number_at(b, self.value, self.position + 2, failure.bits());
        }
    }
}
