//! Points the uses of each input and output that has no copy at the interface itself.
//!
//! It needs the entry point to have its own code. Afterwards no instruction names such a variable.

use rustc_hash::FxHashMap;

use super::Passes;
use crate::interface::Interface;
use crate::ir::Op;

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    if interface.varyings.in_place.is_empty() {
        return;
    }
    let b = &mut *passes.b;
    let addresses: FxHashMap<_, _> = interface.varyings.in_place.iter().copied().collect();
    for value in b.instructions_where(&interface.functions, |_, _| true) {
        for index in 0..b[value].args.len() {
            if let Op::Global(global) = b[b.resolve(b[value].args[index])].op
                && let Some(&address) = addresses.get(&global)
            {
                b[value].args[index] = address;
            }
        }
    }
}
