//! A qualifier means the same whether it is written out, or comes by a typedef, a namespace or a generic argument.

mod support;

use slangish::Options;

/// A qualified type, and a shader whose module depends on the qualifier.
struct Use {
    qualifier: &'static str,
    ty: &'static str,
    /// `@` stands for the type.
    shader: &'static str,
}

const MATRIX_FIELD: &str =
    "struct Lens { float zoom; @ turn; } ConstantBuffer<Lens> lens; float4 work() { return lens.turn[1].xyzz; }";
const MATRIX_ELEMENT: &str = "StructuredBuffer<@> turns; float4 work() { return turns[1][1].xyzz; }";
const MATRIX_ARRAY: &str = "cbuffer Bones { @ turns[3]; } float4 work() { return turns[2][1].xyzz; }";
const TEXEL: &str = "RWTexture2D<@> picture; float4 work() { return picture[uint2(1)]; }";
const BUFFER: &str = "@ shared_words; float4 work() { return shared_words[0]++; }";

const USES: &[Use] = &[
    Use { qualifier: "row_major", ty: "float2x3", shader: MATRIX_FIELD },
    Use { qualifier: "row_major", ty: "float2x3", shader: MATRIX_ELEMENT },
    Use { qualifier: "row_major", ty: "float2x3", shader: MATRIX_ARRAY },
    Use { qualifier: "unorm", ty: "float4", shader: TEXEL },
    Use { qualifier: "snorm", ty: "float4", shader: TEXEL },
    Use { qualifier: "globallycoherent", ty: "RWStructuredBuffer<uint>", shader: BUFFER },
    Use { qualifier: "volatile", ty: "RWStructuredBuffer<uint>", shader: BUFFER },
];

/// Declarations, in which `@` is the qualified type, and the name that they give it.
const SPELLINGS: &[(&str, &str)] = &[
    ("typedef @ Named;", "Named"),
    ("typedef @ First; typealias Second = First;", "Second"),
    ("namespace outer { namespace inner { typedef @ Named; } }", "outer::inner::Named"),
    ("typealias Same<T> = T; typedef @ Named;", "Same<Named>"),
    ("struct Holder<T> { typedef T Held; } typedef @ Named;", "Holder<Named>.Held"),
];

/// The decorations and image types, without the numbers of their subjects.
fn marks(declarations: &str, ty: &str, shader: &str) -> Vec<String> {
    let source = format!(
        "{declarations}\n{}\nRWStructuredBuffer<float4> results;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ results[0] = work(); }}",
        shader.replace('@', ty)
    );
    let module = rspirv::dr::load_words(support::module("spellings", &source, &Options::default())).unwrap();
    let images = module.types_global_values.iter().filter(|it| it.class.opcode == spirv::Op::TypeImage);
    let mut marks: Vec<_> =
        module.annotations.iter().chain(images).map(|it| format!("{:?}", &it.operands[1..])).collect();
    marks.sort();
    marks
}

#[test]
fn every_spelling_gives_the_same_marks() {
    for Use { qualifier, ty, shader } in USES {
        let qualified = format!("{qualifier} {ty}");
        let direct = marks("", &qualified, shader);
        assert_ne!(direct, marks("", ty, shader), "`{qualified}` leaves no mark");
        for (declarations, name) in SPELLINGS {
            assert_eq!(
                marks(&declarations.replace('@', &qualified), name, shader),
                direct,
                "`{qualified}` as `{name}`"
            );
        }
    }
}
