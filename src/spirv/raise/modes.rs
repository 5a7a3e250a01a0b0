//! Gives each entry point the execution modes that its instructions need.

use super::Module;
use crate::interface::derivative_mode;
use crate::ir::{Need, Template};
use crate::lang::INTERLOCKS;
use crate::lang::Stage;

pub fn run(module: &mut Module<'_>) {
    let asks_for_a_mode = |template: &Template| template.needs.iter().any(|need| matches!(need, Need::Mode(_)));
    let has_requests = module.may_spell(asks_for_a_mode);
    for interface in module.interfaces.iter_mut() {
        if module.target.reconverges {
            interface.modes.add(spirv::ExecutionMode::MaximallyReconvergesKHR, None);
        }
        let pairing = derivative_mode(&interface.entry).filter(|_| interface.entry.stage != Stage::Fragment);
        if pairing.is_none() && !has_requests {
            continue;
        }
        module.b.for_each_instruction(&interface.functions, |value| {
            let Some(template) = module.b.template(value) else { return };
            for need in &template.needs {
                // The source may have chosen another order than the library's.
                let is_chosen =
                    |mode| INTERLOCKS.contains(&mode) && INTERLOCKS.iter().any(|&it| interface.modes.has(it));
                if let Need::Mode(mode) = *need
                    && !is_chosen(mode)
                {
                    interface.modes.add(mode, None);
                }
            }
            if let Some(pairing) = pairing.filter(|_| template.takes_derivatives()) {
                interface.modes.add(pairing, None);
            }
        });
    }
}
