//! How GLSL's names and Slang's relate.

/// Whether GLSL has this function of Slang's library too. A GLSL shader's own function hides any other.
#[rustfmt::skip]
pub fn is_shared_function(name: &str) -> bool {
    matches!(
        name,
        "abs" | "acos" | "acosh" | "all" | "any" | "asin" | "asinh" | "atan" | "atanh" | "ceil" | "clamp" | "cos" | "cosh" | "cross"
            | "degrees" | "determinant" | "distance" | "dot" | "exp" | "exp2" | "faceforward" | "floor" | "fma" | "fract" | "frexp"
            | "fwidth" | "isinf" | "isnan" | "ldexp" | "length" | "log" | "log2" | "max" | "min" | "modf" | "normalize" | "pow"
            | "radians" | "reflect" | "refract" | "round" | "sign" | "sin" | "sinh" | "smoothstep" | "sqrt" | "step" | "tan" | "tanh"
            | "transpose" | "trunc" | "bitfieldExtract" | "bitfieldInsert" | "mod" | "not" | "min3" | "max3" | "mid3"
            | "packHalf2x16" | "packUnorm2x16" | "packSnorm2x16" | "packUnorm4x8" | "packSnorm4x8"
    )
}

/// What Slang calls one of GLSL's names.
#[rustfmt::skip]
pub fn slang_spelling(glsl: &str) -> Option<String> {
    for (prefix, scalar) in [("vec", "float"), ("ivec", "int"), ("uvec", "uint"), ("bvec", "bool"), ("dvec", "double"), ("mat", "float")] {
        if let Some(size @ ("2" | "3" | "4")) = glsl.strip_prefix(prefix) {
            return Some(if prefix == "mat" { format!("float{size}x{size}") } else { format!("{scalar}{size}") });
        }
    }
    Some(match glsl {
        "mix" => "lerp", "mod" => "fmod", "inversesqrt" => "rsqrt", "dFdx" => "ddx", "dFdy" => "ddy",
        "sampler2D" => "Sampler2D", "samplerCube" => "SamplerCube", "image2D" => "RWTexture2D", "texture2D" => "Texture2D",
        "floatBitsToUint" => "asuint", "floatBitsToInt" => "asint", "uintBitsToFloat" | "intBitsToFloat" => "asfloat",
        "barrier" => "GroupMemoryBarrierWithGroupSync", "atomicAdd" => "InterlockedAdd", "bitCount" => "countbits",
        "nonuniformEXT" => "NonUniformResourceIndex",
        _ => return None,
    }.into())
}
