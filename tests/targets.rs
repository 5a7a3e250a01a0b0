//! Each capability that changes the output, in each stage: the module is valid and has that form, or the stage is refused.

mod support;

use rspirv::spirv::Op;
use slangish::Options;

struct Form {
    capability: &'static str,
    declarations: &'static str,
    body: &'static str,
    /// Every stage, if there are none.
    stages: &'static [&'static str],
    /// An instruction that is there with the capability, and not without.
    mark: Op,
    /// Its first operand, for one that every module has.
    operand: Option<rspirv::spirv::Capability>,
}

const FORMS: [Form; 4] = [
    Form {
        capability: "spvShaderInvocationReorderNV",
        declarations: "RWStructuredBuffer<int> cells;",
        body: "HitObject hit = HitObject::MakeNop(); cells[0] = int(hit.IsNop());",
        stages: &["raygeneration", "closesthit", "miss"],
        mark: Op::HitObjectIsEmptyNV,
        operand: None,
    },
    Form {
        capability: "spvDescriptorHeapEXT",
        declarations: "uniform RWStructuredBuffer<float4>.Handle cells; uniform Texture2D.Handle map;",
        body: "cells[0] = map.Load(int3(0));",
        stages: &[],
        mark: Op::UntypedAccessChainKHR,
        operand: None,
    },
    Form {
        capability: "vk_mem_model",
        declarations: "globallycoherent RWStructuredBuffer<int> cells; globallycoherent RWTexture2D<int> map;",
        body: "cells[0] = map[uint2(0)]; DeviceMemoryBarrier(); InterlockedAdd(cells[1], 1); map[uint2(1)] = cells[2];",
        stages: &[],
        mark: Op::Capability,
        operand: Some(rspirv::spirv::Capability::VulkanMemoryModel),
    },
    Form {
        capability: "spvDemoteToHelperInvocation",
        declarations: "StructuredBuffer<int> cells;",
        body: "if (cells[0] > 0) discard;",
        stages: &["fragment"],
        mark: Op::DemoteToHelperInvocation,
        operand: None,
    },
];

impl Form {
    fn is_in(&self, words: &[u32]) -> bool {
        let next = |rest: &&[u32]| Some(&words[words.len() - rest.len() + (*rest.first()? >> 16) as usize..]);
        std::iter::successors(Some(&words[5..]), next).filter(|rest| !rest.is_empty()).any(|instruction| {
            instruction[0] & 0xffff == self.mark as u32 && self.operand.is_none_or(|it| instruction[1] == it as u32)
        })
    }

    fn check(&self, stage: &str, head: &str, is_on: bool) {
        let source = format!("{}{}\n{head} {{ {} }}", support::stages::TYPES, self.declarations, self.body);
        let mut options = Options::default();
        options.capabilities.extend(is_on.then(|| self.capability.into()));
        let case = format!("{stage}, {} {}", if is_on { "with" } else { "without" }, self.capability);
        if self.stages.is_empty() || self.stages.contains(&stage) {
            return assert_eq!(self.is_in(&support::module(&case, &source, &options)), is_on, "{case}");
        }
        let output = support::compile(&case, source, &options);
        assert!(output.spirv.is_none() && output.diagnostics.iter().all(|it| it.name == "stage"), "{case}");
    }
}

#[test]
fn each_form_of_output_is_valid_or_refused_in_each_stage() {
    for form in &FORMS {
        for (stage, head) in support::stages::heads() {
            form.check(stage, &head, false);
            form.check(stage, &head, true);
        }
    }
}
