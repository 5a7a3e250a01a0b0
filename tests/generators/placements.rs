//! A value of any type, taken from any place, changed in any way and put in any other.

use fastrand::Rng;

use super::Generated;
use crate::support::mutator::{SEMANTICS, any_options, any_word};
use crate::support::stages;

/// Where a declaration goes. A parameter may need a certain stage.
#[derive(Clone, Copy)]
enum Scope {
    Global,
    Local,
    Parameter(Option<&'static str>),
}

use Scope::*;

/// A declaration and its use. `T` is the type, `NAME` the name, `L` a layout, `Q` qualifiers, `S` a semantic and `I` an index.
type Place = (Scope, &'static str, &'static str);

const SOURCES: &[Place] = &[
    (Global, "Q uniform T NAME;", "NAME"),
    (Global, "uniform T NAME[2];", "NAME[I]"),
    (Global, "cbuffer NAME_block { bool NAME_first; Q T NAME; }", "NAME"),
    (Global, "struct NAME_t { T held; } ConstantBuffer<NAME_t, L> NAME[];", "NAME[I].held"),
    (Global, "struct NAME_t { T held; } ParameterBlock<NAME_t> NAME;", "NAME.held"),
    (Global, "[vk::push_constant] ConstantBuffer<T> NAME;", "((T)NAME)"),
    (Global, "[vk::shader_record] ConstantBuffer<T> NAME;", "((T)NAME)"),
    (Global, "StructuredBuffer<T, L> NAME;", "NAME[I]"),
    (Global, "tbuffer NAME_block { Q T NAME; }", "NAME"),
    (Global, "ConsumeStructuredBuffer<T> NAME;", "NAME.Consume()"),
    (Global, "ByteAddressBuffer NAME;", "NAME.Load<T>(I * 16)"),
    (Global, "Texture2D<T> NAME;", "NAME[uint2(I)]"),
    (Global, "static const T NAME[2] = {};", "NAME[I]"),
    (Global, "static const T NAME = T(1);", "NAME"),
    (Global, "[vk::constant_id(1)] const T NAME = T(1);", "NAME"),
    (Global, "[SpecializationConstant] const T NAME_given = T(1); static const T NAME = NAME_given + T(2);", "NAME"),
    (Parameter(None), "uniform T NAME", "NAME"),
    (Parameter(None), "Q T NAME S", "NAME"),
    (Parameter(Some("fragment")), "Q T NAME S", "NAME"),
    (Parameter(Some("fragment")), "nointerpolation T NAME S", "GetAttributeAtVertex(NAME, I)"),
    (Parameter(Some("fragment")), "Q T NAME S", "EvaluateAttributeAtCentroid(NAME)"),
    (Parameter(Some("geometry")), "point T NAME[1] S", "NAME[0]"),
    (Parameter(Some("hull")), "InputPatch<T, 3> NAME", "NAME[I]"),
    (Parameter(Some("domain")), "OutputPatch<T, 3> NAME", "NAME[I]"),
    (Parameter(Some("mesh")), "in payload T NAME", "NAME"),
];

const BOTH: &[Place] = &[
    (Local, "T NAME = {};", "NAME"),
    (Local, "T NAME[2];", "NAME[I]"),
    (Global, "static T NAME;", "NAME"),
    (Global, "Q groupshared T NAME[2];", "NAME[I]"),
    (Global, "Q RWStructuredBuffer<T, L> NAME;", "NAME[I]"),
    (Global, "RWStructuredBuffer<T> NAME[];", "NAME[NonUniformResourceIndex(I)][0]"),
    (Global, "uniform RWStructuredBuffer<T>.Handle NAME;", "NAME[I]"),
    (Global, "struct NAME_t { int first; T rest[]; } GLSLShaderStorageBuffer<NAME_t, L> NAME;", "NAME.rest[I]"),
    (Global, "Q RWTexture2D<T> NAME;", "NAME[uint2(I)]"),
    (Global, "uniform T* NAME;", "NAME[I]"),
    (Global, "uniform LayoutPtr<T, L> NAME;", "(*NAME)"),
    (Global, "uniform vk::BufferPointer<T> NAME;", "NAME.Get()"),
    (Global, "Q RasterizerOrderedStructuredBuffer<T, L> NAME;", "NAME[I]"),
    (Global, "RasterizerOrderedTexture2D<T> NAME;", "NAME[uint2(I)]"),
    (Parameter(Some("closesthit")), "inout T NAME", "NAME"),
    (Parameter(Some("miss")), "inout int NAME_first, inout T NAME", "NAME"),
    (Parameter(None), "Q inout T NAME S", "NAME"),
];

/// Here the use is a statement that takes the value `V`.
const SINKS: &[Place] = &[
    (Global, "RWByteAddressBuffer NAME;", "NAME.Store(I * 16, V)"),
    (Global, "AppendStructuredBuffer<T> NAME;", "NAME.Append(V)"),
    (Parameter(None), "Q out T NAME S", "NAME = V"),
    (Parameter(Some("vertex")), "Q out T NAME S", "NAME = V"),
    (Parameter(Some("fragment")), "out T NAME S", "NAME = V"),
    (Parameter(Some("geometry")), "inout PointStream<T> NAME", "NAME.Append(V)"),
    (Parameter(Some("mesh")), "out vertices T NAME[2]", "NAME[I] = V"),
    (Parameter(Some("mesh")), "out primitives T NAME[2]", "NAME[I] = V"),
    (Parameter(Some("amplification")), "uniform uint NAME", "DispatchMesh(NAME, 1, 1, V)"),
    (Parameter(Some("intersection")), "uniform uint NAME", "ReportHit(1, NAME, V)"),
    (Parameter(Some("raygeneration")), "uniform uint NAME", "var data = V; CallShader(NAME, data)"),
    (Local, "", "printf(\"%f\", V)"),
    (Local, "", "if (unknown > 1) abort(\"%f\", V)"),
];

/// `A` and `B` are values of type `T`, and the result is a `U`.
#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "A", "A", "A", "I > 1 ? A : B", "select(I > 1, A, B)", "kept(A)", "carried(A, B, I)", "A O B", "A O 2", "-A", "~A", "!A",
    "(U)A", "(U)A", "(U)(A O B)", "bit_cast<U>(A)", "reinterpret<U>(A)", "(U)A[I]", "(U)A.f0", "(U)A.f1[I]", "(U)A.x", "(U)sizeof(T)",
    "through_bytes(A, I)", "(U)createDynamicObject<IShape>(I, A).sides()", "(U)A.sides()",
];

const HELPERS: &str = "\
uniform uint unknown;
enum Kind : uint8_t { One, Two }
struct Empty {}
interface IShape { int sides(); }
export struct Square : IShape { half2 size; int sides() { return 4; } }
interface IHolder<X> { X get(); }
struct Holder<X> : IHolder<X> { X held; X get() { return held; } }
X through_bytes<X>(X value, uint id) { IHolder<X> it = Holder<X>(value); if (id > 0) it = createDynamicObject<IHolder<X>>(id, value); return it.get(); }
[noinline] X kept<X>(X value) { return value; }
X carried<X>(X a, X b, uint turns) { for (uint turn = 0; turn < turns; turn++) { let c = a; a = b; b = c; } return a; }
";

const QUALIFIERS: &str = "nointerpolation noperspective centroid sample precise row_major column_major globallycoherent volatile \
    [vk::location(2)] [vk::offset(8)] [vk::index(1)] [format(\"rg16f\")]";

struct Shader {
    random: Rng,
    globals: String,
    locals: String,
    parameters: Vec<String>,
    stage: Option<&'static str>,
}

impl Shader {
    fn fill(&mut self, template: &str, holes: &[(&str, &str)]) -> String {
        static HOLE: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(r"NAME|\b[A-Z]\b").unwrap());
        let random = &mut self.random;
        let text = |hole: &regex::Captures<'_>| match &hole[0] {
            hole if let Some(given) = holes.iter().find(|it| it.0 == hole) => given.1.into(),
            "L" => format!("{}DataLayout", any_word(random, "Default Default Std140 Std430 Scalar C")),
            "Q" if random.u32(..4) == 0 => any_word(random, QUALIFIERS).into(),
            "S" if random.u32(..3) == 0 => format!(": {}", any_word(random, SEMANTICS)),
            "I" => any_word(random, "0 1 unknown unknown").into(),
            "O" => any_word(random, "+ - * / % & | ^ << >> == < && ||").into(),
            _ => String::new(),
        };
        HOLE.replace_all(template, text).into()
    }

    fn ty(&mut self, depth: u32) -> String {
        let scalar = any_word(&mut self.random, "float float float int uint bool half double int8_t uint16_t int64_t");
        match self.random.u32(..if depth == 0 { 12 } else { 22 }) {
            0..4 => scalar.into(),
            4..8 => format!("vector<{scalar}, {}>", self.random.u32(1..=4)),
            8..10 => format!("matrix<{scalar}, {}, {}>", self.random.u32(1..=4), self.random.u32(1..=4)),
            10 => {
                any_word(&mut self.random, "Kind Empty IShape Atomic<uint> Texture2D.Handle float* Record* RayQuery<0> CoopVec<half,3> BFloat16 vector<FloatE4M3,2> \
                 linalg.CoopMat<float,MemoryScope.Subgroup,8,8,linalg.CoopMatMatrixUse.MatrixA> linalg.TensorLayout<2>")
                    .into()
            }
            11 => any_word(&mut self.random, "Texture2D SamplerState RWStructuredBuffer<int> ConstantBuffer<Record>")
                .into(),
            12..14 => format!("Array<{}, {}>", self.ty(depth - 1), any_word(&mut self.random, "0 1 2 2 3 40")),
            14 => format!("Optional<{}>", self.ty(depth - 1)),
            16 => format!("Conditional<{}, {}>", self.ty(depth - 1), self.random.u32(..4) > 0),
            15 => format!("Tuple<{}, {}>", self.ty(depth - 1), self.ty(0)),
            _ => {
                let field = |index| {
                    let ty = self.ty(depth - 1);
                    let name = format!("f{index}{}", if self.random.u32(..20) == 0 { "[]" } else { "" });
                    self.fill("Q T NAME S; ", &[("T", &ty), ("NAME", &name)])
                };
                let fields: String = (0..=depth).map(field).collect();
                let name = format!("Struct{}", self.globals.len());
                self.globals += &format!("struct {name} {{ {fields}}}\n");
                name
            }
        }
    }

    fn place(&mut self, own: &[Place], name: &str, ty: &str, value: &str) -> String {
        let (scope, declaration, used) = *self.random.choice(own.iter().chain(BOTH).collect::<Vec<_>>()).unwrap();
        let holes = [("T", ty), ("NAME", name), ("V", value)];
        let declaration = self.fill(declaration, &holes);
        match scope {
            Global => self.globals += &(declaration + "\n"),
            Local => self.locals += &(declaration + "\n"),
            Parameter(stage) => {
                self.parameters.push(declaration);
                self.stage = stage.or(self.stage);
            }
        }
        let is_assigned = !value.is_empty() && !used.contains('V');
        self.fill(&format!("{used}{}", if is_assigned { " = V" } else { "" }), &holes)
    }

    fn text(mut self) -> String {
        let (from, change) = (self.ty(2), *self.random.choice(CHANGES).unwrap());
        let to = if change.contains('U') { self.ty(1) } else { from.clone() };
        let a = self.place(SOURCES, "a", &from, "");
        let b = if change.contains('B') { self.place(SOURCES, "b", &from, "") } else { String::new() };
        let value = self.fill(change, &[("A", &a), ("B", &b), ("T", &from), ("U", &to)]);
        let statement = self.place(SINKS, "c", &to, &value);
        let head = stages::head(&mut self.random, self.stage, &self.parameters);
        format!("{}{HELPERS}{}{head}\n{{\n{}{statement};\n}}\n", stages::TYPES, self.globals, self.locals)
    }
}

pub fn shader(seed: u64) -> Generated {
    let mut random = Rng::with_seed(seed);
    let options = any_options(&mut random);
    let shader = Shader { random, globals: String::new(), locals: String::new(), parameters: Vec::new(), stage: None };
    Generated::slang(shader.text(), options)
}
