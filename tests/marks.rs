//! Marks that must be on particular instructions, which a shader test's patterns can't tell from others.

mod support;

use std::collections::BTreeSet;

use rspirv::dr::{Instruction, Module, Operand};
use spirv::{Decoration, Op, Word};

fn module_of(test: &str, source: &str) -> Module {
    rspirv::dr::load_words(support::module(test, source, &Default::default())).unwrap()
}

fn decorated(module: &Module, decoration: Decoration) -> BTreeSet<Word> {
    let marks = module.annotations.iter().filter(|it| it.operands[1] == Operand::Decoration(decoration));
    marks.map(|it| it.operands[0].unwrap_id_ref()).collect()
}

fn code(module: &Module) -> impl Iterator<Item = &Instruction> {
    module.functions.iter().flat_map(|function| &function.blocks).flat_map(|block| &block.instructions)
}

#[test]
fn precise_is_on_each_float_operation() {
    let module = module_of(
        "precise",
        r#"RWStructuredBuffer<float4> v;
        StructuredBuffer<float4x4> m;
        [shader("compute")] [numthreads(1, 1, 1)] void main()
        {
            let turned = mul(mul(v[0], mul(m[0], m[1])), m[2]) + mul(m[3], -v[1]);
            precise float4 result = lerp(turned * dot(v[2], v[3]), v[4] / v[5], fmod(v[6], v[7]) - v[8] * v[9]);
            v[0] = result;
        }"#,
    );
    let marked = decorated(&module, Decoration::NoContraction);
    let moves_data = [Op::AccessChain, Op::Load, Op::Store, Op::Return];
    let arithmetic: Vec<_> = code(&module).filter(|it| !moves_data.contains(&it.class.opcode)).collect();
    assert!(arithmetic.len() >= 13, "{arithmetic:#?}");
    for instruction in arithmetic {
        assert!(marked.contains(&instruction.result_id.unwrap()), "{} may be fused", instruction.class.opname);
    }
}

#[test]
fn non_uniform_is_on_the_operand_that_names_the_resource() {
    let module = module_of(
        "non-uniform",
        r#"Texture2D maps[];
        Sampler2D combined[];
        SamplerState samplers[4];
        RWTexture2D<uint> counts[];
        RWStructuredBuffer<uint> lists[];
        [shader("fragment")] float4 main(uint id : ID) : SV_Target
        {
            let slot = NonUniformResourceIndex(id);
            InterlockedAdd(counts[slot][uint2(0)], lists[slot].getCount());
            InterlockedAdd(NonUniformResourceIndex(lists[id])[0], 1);
            counts[slot][uint2(1)] = 0;
            return maps[0].Sample(samplers[slot], 0) + maps[slot].Sample(samplers[0], 0) + combined[slot].Load(0)
                + NonUniformResourceIndex(combined[id]).Sample(0);
        }"#,
    );
    let marked = decorated(&module, Decoration::NonUniform);
    let accesses = [Op::AtomicIAdd, Op::ArrayLength, Op::ImageWrite, Op::ImageSampleImplicitLod, Op::ImageFetch];
    let accesses: Vec<_> = code(&module).filter(|it| accesses.contains(&it.class.opcode)).collect();
    assert_eq!(accesses.len(), 8);
    for access in accesses {
        assert!(marked.contains(&access.operands[0].unwrap_id_ref()), "{} is not marked", access.class.opname);
    }
}
