//! Writes one shader for many calls on one scalar type.

use regex::Captures;

use crate::numbers::{INTEGERS, Number, Scalar};
use crate::rows::{Language, OPERAND, Operands, Row, position};

const SLANG: &str = "
[vk::binding(0)] RWStructuredBuffer<uint64_t> results;
[vk::binding(1)] StructuredBuffer<uint64_t> operands;
[vk::binding(2)] RWByteAddressBuffer bytes;
groupshared T cells[2];
static uint group;
static uint lane;
#define CELL cells[lane]
#define AFTER(start, atomic) (CELL = start, atomic, CELL)
#define OFFSET (16 * group + 8 * lane)
#define AFTER_BYTES(start, atomic) (bytes.Store<T>(OFFSET, start), atomic, bytes.Load<T>(OFFSET))
#define CONSTANT static const
T lanes(T first, T second) { return select(lane == 0, first, second); }
uint16_t float16BitsToUint16(half x) { return asuint16(x); }
uint floatBitsToUint(float x) { return asuint(x); }
uint64_t doubleBitsToUint64(double x) { return bit_cast<uint64_t>(x); }
double uint64BitsToDouble(uint64_t x) { return bit_cast<double>(x); }
#define MAIN [shader(\"compute\")] [numthreads(2, 1, 1)] void main(uint3 id : SV_GroupID, uint index : SV_GroupIndex)
#define START group = id.x; lane = index;
";

const GLSL: &str = "
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint64_t results[]; };
layout(binding = 1) readonly buffer Operands { uint64_t operands[]; };
#define CONSTANT const
#define MAIN void main()
#define START uint group = gl_WorkGroupID.x;
";

/// A driver may skip the rounding of a float that is converted to a wider one straight away.
const FLOAT_BITS: &str = "
uint64_t widened(float16_t x) { return uint64_t(float16BitsToUint16(x)); }
uint64_t widened(float x) { return uint64_t(floatBitsToUint(x)); }
uint64_t widened(double x) { return doubleBitsToUint64(x); }
";

pub struct Shader {
    language: Language,
    scalar: Scalar,
    constants: String,
    statements: String,
    /// How many results each group writes.
    pub results: usize,
}

impl Shader {
    pub fn new(language: Language, scalar: Scalar) -> Shader {
        Shader { language, scalar, constants: String::new(), statements: String::new(), results: 0 }
    }

    /// The operands are the group's own three from the buffer.
    pub fn add_from_buffer(&mut self, row: &Row) {
        self.add("T first, second; int whole;", &row.call);
    }

    /// The same, as the middle components of vectors.
    pub fn add_vectors(&mut self, row: &Row) {
        let call = OPERAND.replace_all(&row.call, "vector<T, 3>(1, $0, 2)");
        self.add("vector<T, 3> first, second; int3 whole;", &format!("({call}).y"));
    }

    /// For the optimiser to fold.
    pub fn add_literals(&mut self, row: &Row, operands: Operands<Number>) {
        self.add("T first, second; int whole;", &self.with_literals(row, operands));
    }

    /// For the checker to evaluate.
    pub fn add_constant(&mut self, row: &Row, operands: Operands<Number>) {
        let name = format!("constant{}", self.results);
        let value = self.with_literals(row, operands);
        self.constants += &format!("CONSTANT {} {name} = {value};\n", row.result(self.scalar).name());
        self.add("", &name);
    }

    fn add(&mut self, variables: &str, value: &str) {
        self.statements += &format!("{{ {variables} results[start + {}u] = widened({value}); }}\n", self.results);
        self.results += 1;
    }

    fn with_literals(&self, row: &Row, operands: Operands<Number>) -> String {
        let numbers = [operands.a, operands.b, operands.c];
        OPERAND.replace_all(&row.call, |name: &Captures| self.literal(numbers[position(&name[0])])).into()
    }

    fn literal(&self, number: Number) -> String {
        let [long, double] = if self.language == Language::Glsl { ["ul", "lf"] } else { ["ull", "l"] };
        match number {
            Number::Integer(value) => format!("T({}{long})", value as u64),
            Number::Float(value) if value.is_nan() => format!("T(0.0{double} / 0.0{double})"),
            Number::Float(value) if value.is_infinite() => format!("T({:?}{double} / 0.0{double})", value.signum()),
            Number::Float(value) => format!("T({value:e}{double})"),
        }
    }

    pub fn file_name(&self) -> &'static str {
        if self.language == Language::Glsl { "test.comp" } else { "test.slang" }
    }

    pub fn text(&self) -> String {
        let (version, declarations) = match self.language {
            Language::Slang => ("", SLANG),
            Language::Glsl => ("#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n", GLSL),
        };
        let mut text = format!("{version}#define T {}\n#define BITS {}u\n", self.scalar.name(), self.scalar.bits());
        text += declarations;
        // The overload that is chosen shows whether the result is signed.
        for scalar in INTEGERS.iter().chain(&[Scalar::Bool]) {
            text += &format!("uint64_t widened({} x) {{ return uint64_t(x); }}\n", scalar.name());
        }
        text += FLOAT_BITS;
        text += &format!("{}MAIN {{\nSTART\nuint start = group * {}u;\n", self.constants, self.results);
        let decode = if self.scalar.is_float() { "uint64BitsToDouble" } else { "" };
        for (index, name) in ["a", "b", "c"].into_iter().enumerate() {
            text += &format!("T {name} = T({decode}(operands[3u * group + {index}u]));\n");
        }
        text + &self.statements + "}\n"
    }
}
