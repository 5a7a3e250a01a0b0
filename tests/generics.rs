//! Generics and interfaces cost nothing in the output.

mod support;

use slangish::Options;

fn instructions(words: &[u32]) -> usize {
    rspirv::dr::load_words(words).unwrap().functions.iter().flat_map(|it| it.all_inst_iter()).count()
}

#[test]
fn a_generic_shader_is_no_longer_than_its_specialised_twin() {
    let generic = r#"
        interface IFalloff { float at(float distance); }
        struct Square : IFalloff { float power; float at(float distance) { return power / (distance * distance); } }
        struct Capped<F : IFalloff> : IFalloff { F inner; float at(float distance) { return min(inner.at(distance), 1); } }
        float sum<let N : int>(IFalloff falloff, vector<float, N> distances)
        {
            float total = 0;
            for (int i = 0; i < N; i++) total += falloff.at(distances[i]);
            return total;
        }
        [shader("fragment")] float paint(float4 distances, float power) : SV_Target
        {
            return sum(Capped<Square>(Square(power)), distances);
        }"#;
    let twin = r#"
        [shader("fragment")] float paint(float4 distances, float power) : SV_Target
        {
            float total = 0;
            for (int i = 0; i < 4; i++) total += min(power / (distances[i] * distances[i]), 1);
            return total;
        }"#;
    let [generic, twin] =
        [generic, twin].map(|source| instructions(&support::module("twins", source, &Options::default())));
    assert!(generic <= twin, "{generic} instructions, and the twin has {twin}");
}

#[test]
fn the_materials_sample_has_no_dispatch() {
    let output =
        slangish::compile(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/materials/shading.slang"), &Options::default());
    assert!(output.diagnostics.is_empty(), "{}", output.diagnostics[0]);
    let words = output.spirv.unwrap();
    support::spirv_val("materials", &words, false);
    let module = rspirv::dr::load_words(&words).unwrap();
    assert!(module.all_inst_iter().all(|it| it.class.opcode != spirv::Op::Switch));
    let Some(mut device) = support::device("materials") else { return };
    device.validate(&words).unwrap();
}
