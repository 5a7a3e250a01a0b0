//! Where DXC binds `ResourceDescriptorHeap` and `SamplerDescriptorHeap`, once it is known which are used.

use super::Lowerer;
use crate::ir::{Handle, Placement};

impl Lowerer<'_, '_> {
    pub(super) fn bind_heaps_as_dxc(&mut self) {
        let Some(rules) = self.layouts.options.dxc_rules else { return };
        let is_bound = |index: &usize| {
            self.b.resources[*index].is_bindless() && self.b.resources[*index].placement != Placement::Heap
        };
        let is_sampler =
            |index: &usize| self.b.types.handle(self.b.resources[*index].field.ty) == Some(Handle::Sampler);
        let (samplers, others): (Vec<_>, Vec<_>) = (0..self.b.resources.len()).filter(is_bound).partition(is_sampler);
        for &view in samplers.iter().chain(&others) {
            self.b.resources[view].placement = Placement::None;
        }
        for (views, asked) in [(others, rules.resource_heap), (samplers, rules.sampler_heap)] {
            let (binding, set) = asked.unwrap_or_else(|| (self.b.free_binding(0), 0));
            views
                .into_iter()
                .for_each(|view| self.b.resources[view].placement = Placement::Descriptor { set, binding });
        }
    }
}
