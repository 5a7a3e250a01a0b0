//! Small changes to a shader, chosen so that many of the results still compile. The fuzzer uses them too.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::{Match, Regex};
use slangish::{BufferLayout, Options};

/// Splits a shader roughly into tokens. A comment or a directive is one.
pub static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"//.*|#.*|"[^"\n]*"|[0-9][0-9A-Za-z_.]*|[0-9A-Za-z_]+|\S"#).unwrap());

const MODIFIERS: &str = "in out inout static const uniform groupshared nointerpolation noperspective centroid sample \
    precise row_major column_major globallycoherent volatile pervertex vertices indices primitives payload point triangle \
    flat shared buffer readonly writeonly coherent patch invariant [noinline] [ForceInline] [ForceUnroll] [mutating] \
    [vk::push_constant] [vk::constant_id(1)] [vk::location(1)] [vk::index(1)] [vk::offset(4)] [vk::shader_record] \
    [vk::input_attachment_index(0)] [vk::binding(0)] [format(\"rgba8\")] [earlydepthstencil]";

pub const SEMANTICS: &str = "SV_Position SV_Target SV_Target1 SV_Depth SV_DepthLessEqual SV_Coverage SV_InnerCoverage SV_SampleIndex SV_VertexID \
     SV_InstanceID SV_PrimitiveID SV_IsFrontFace SV_ClipDistance SV_CullDistance1 SV_PointSize SV_ViewID SV_StencilRef \
     SV_RenderTargetArrayIndex SV_ViewportArrayIndex SV_Barycentrics SV_ShadingRate SV_CullPrimitive SV_TessFactor \
     SV_InsideTessFactor SV_DomainLocation SV_OutputControlPointID SV_GSInstanceID SV_DispatchThreadID SV_GroupID \
     SV_GroupIndex SV_GroupThreadID SV_DrawIndex TEXCOORD0 COLOR";

/// Words that can stand for one another.
const FAMILIES: [&str; 9] = [
    MODIFIERS,
    "bool int uint float half double int8_t uint8_t int16_t uint16_t int64_t uint64_t bool2 int2 uint2 uint3 uint4 \
     float2 float3 float4 half3 half4 double2 double3 int4 int64_t3 uint16_t2 uint8_t4 float1 float2x2 float3x4 float4x4 \
     float1x3 float3x1 int2x2 bool2x2 half2x3 double3x3 float[2] uint[1] int* void Atomic<uint> Optional<int> Texture2D",
    "vec2 vec3 vec4 ivec2 uvec3 bvec2 dvec3 f16vec4 mat2 mat3 mat4 mat4x3 dmat3 float int bool double sampler2D",
    "\"vertex\" \"fragment\" \"compute\" \"geometry\" \"hull\" \"domain\" \"mesh\" \"amplification\" \"raygeneration\" \
     \"closesthit\" \"anyhit\" \"miss\" \"intersection\" \"callable\"",
    "StructuredBuffer RWStructuredBuffer ConstantBuffer ParameterBlock AppendStructuredBuffer Buffer RWBuffer Texture1D \
     Texture2D Texture3D TextureCube Texture2DArray Texture2DMS RWTexture2D RWTexture3D Sampler2D SubpassInput Ptr \
     Optional DescriptorHandle",
    "0 1 2 3 4 5 -1 16 31 32 33 64 255 65536 0x7fffffff 0xffffffff 0.5 1e38 true 1.0h 1ull",
    "+ - * / % & | ^ < > && || << >> == ,",
    "break continue return discard",
    SEMANTICS,
];

/// A condition that no compiler can fold.
const UNKNOWN: &str = "WaveIsFirstLane()";

pub struct Mutator {
    /// Sorted, so that related names such as `SampleLevel` and `SampleGrad` are neighbours.
    library_names: Vec<String>,
}

fn tokens(text: &str) -> Vec<Match<'_>> {
    TOKEN.find_iter(text).filter(|it| !it.as_str().starts_with("//")).collect()
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// A token of the same kind most often leaves a program that gets past the parser.
fn kind(token: &str) -> Option<[bool; 3]> {
    token.chars().next().map(|c| [c.is_alphabetic(), c.is_numeric(), "(){}[];,".contains(c)])
}

pub fn any_word(random: &mut Rng, words: &'static str) -> &'static str {
    random.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

impl Mutator {
    pub fn new(library: &str) -> Mutator {
        let files = walkdir::WalkDir::new(library).into_iter().flatten();
        let text: String = files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
        let is_public =
            |name: &&str| name.len() > 2 && name.starts_with(char::is_alphabetic) && !name.starts_with("Op");
        let names: BTreeSet<_> = tokens(&text).iter().map(Match::as_str).filter(is_public).collect();
        Mutator { library_names: names.into_iter().map(Into::into).collect() }
    }

    fn relative(&self, random: &mut Rng, word: &str) -> Option<&str> {
        let families = FAMILIES.into_iter().filter(|family| family.split(' ').any(|it| it == word));
        if let Some(family) = random.choice(families.collect::<Vec<_>>()) {
            return Some(any_word(random, family));
        }
        let at = self.library_names.binary_search_by(|name| name.as_str().cmp(word)).ok()?;
        let reach = random.choice([4, 30, self.library_names.len()])?;
        self.library_names.get(random.usize(at.saturating_sub(reach)..at + reach)).map(String::as_str)
    }

    /// `other` is a second shader to take from.
    pub fn mutate(&self, random: &mut Rng, source: &str, other: &str) -> String {
        let (own, donor) = (tokens(source), if random.u32(..4) == 0 { other } else { source });
        let donors = tokens(donor);
        let (Some(&at), Some(&given)) = (random.choice(&own), random.choice(&donors)) else { return other.into() };
        let (line, given_line) = (line_around(source, at.start()), &donor[line_around(donor, given.start())]);
        let similar = donors.iter().map(Match::as_str).filter(|it| kind(it) == kind(at.as_str()));
        let similar = random.choice(similar.collect::<Vec<_>>()).unwrap_or_default();
        let (range, replacement) = match random.u32(..20) {
            0 => (at.range(), String::new()),
            1 => (line, String::new()),
            2 => (at.start()..at.start(), format!("{} ", given.as_str())),
            3 => (line, given_line.into()),
            4 => (line.start..line.start, format!("{given_line}\n")),
            5 => (line.start..line.start, format!("{} ", any_word(random, MODIFIERS))),
            6 => (line.start..line.start, format!("{} ({UNKNOWN}) ", any_word(random, "if while"))),
            7 => (at.range(), format!("({UNKNOWN} ? {} : {similar})", at.as_str())),
            8 => (at.end()..at.end(), any_word(random, "[0] [2] [] [WaveGetLaneIndex()] .x .yx ++").into()),
            9..12 => (at.range(), similar.into()),
            _ => return self.swap_relative(random, source, &own),
        };
        format!("{}{replacement}{}", &source[..range.start], &source[range.end..])
    }

    /// Changing a type in all its places keeps a program well-typed.
    fn swap_relative(&self, random: &mut Rng, source: &str, own: &[Match<'_>]) -> String {
        let swap = (0..20).find_map(|_| {
            let at = *random.choice(own)?;
            Some((at, self.relative(random, at.as_str())?))
        });
        let (Some((at, relative)), everywhere) = (swap, random.bool()) else { return source.into() };
        let replace = |found: &regex::Captures<'_>| {
            let token = found.get_match();
            if token == at || everywhere && token.as_str() == at.as_str() { relative } else { token.as_str() }
                .to_owned()
        };
        TOKEN.replace_all(source, replace).into()
    }
}

pub fn any_options(random: &mut Rng) -> Options {
    use BufferLayout::*;
    let mut options = Options::default();
    (options.optimize, options.debug_info, options.row_major) =
        (random.u32(..4) > 0, random.u32(..8) == 0, random.bool());
    options.spirv_version = (1, random.u8(3..=6));
    options.buffer_layout = random.choice([Standard, Standard, Standard, Gl, Scalar, C, Direct3D]).unwrap();
    options.capabilities.extend((random.u32(..6) == 0).then(|| "vk_mem_model".into()));
    options
}
