//! Writes a shader that uses one declaration of the library, with types, arguments and a stage picked at random.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::{Captures, Regex};

use super::declarations::{Declaration, Form, Parameter};
use crate::support::mutator::any_word;
use crate::support::stages;

const FLOATS: &str = "float float float half double";
const INTEGERS: &str = "int uint int uint int8_t uint8_t int16_t uint16_t int64_t uint64_t";

fn word(random: &mut Rng, words: &'static str) -> String {
    any_word(random, words).into()
}

/// Mostly one that meets the bound.
fn generic_argument(random: &mut Rng, name: &str, bound: &str) -> String {
    let scalar = match (bound, random.u32(..8)) {
        _ if bound.contains("Float") => word(random, FLOATS),
        _ if bound.contains("Integer") || bound.contains("Bit") => word(random, INTEGERS),
        (_, 0) => "bool".into(),
        (_, 1..5) => word(random, FLOATS),
        _ => word(random, INTEGERS),
    };
    match (name, bound) {
        (_, "__ITextureShape") => format!("__Shape{}", word(random, "1D 2D 2D 2D 3D Cube Buffer")),
        (_, "IBufferDataLayout") => word(random, "Default Std140 Std430 Scalar") + "DataLayout",
        _ if bound.ends_with("Descriptor") => word(
            random,
            "Texture2D SamplerState RWTexture3D<uint> RWByteAddressBuffer StructuredBuffer<Record> Sampler2D ConstantBuffer<Record> RaytracingAccelerationStructure Buffer<float>",
        ),
        (_, "ICoopElement") if random.u32(..3) == 0 => word(random, "BFloat16 FloatE4M3 FloatE5M2"),
        (_, "ICoopElement") => scalar,
        (_, "MemoryScope") => "MemoryScope.".to_owned() + &word(random, "Subgroup Subgroup Subgroup Workgroup Device"),
        (_, "CoopMatMatrixUse") => "CoopMatMatrixUse.Matrix".to_owned() + &word(random, "A B Accumulator Accumulator"),
        (_, "CoopMatMatrixLayout") => "CoopMatMatrixLayout.".to_owned() + &word(random, "RowMajor ColumnMajor"),
        (_, "CoopMatClampMode") => "CoopMatClampMode.".to_owned() + &word(random, "Undefined Constant Repeat"),
        (_, "__IWeights") => {
            word(random, "ByteAddressBuffer RWByteAddressBuffer StructuredBuffer<half> StructuredBuffer<Record>")
        }
        (_, "Access") => "Access.ReadWrite".into(),
        (_, "AddressSpace") => "AddressSpace.Device".into(),
        ("sampleCount" | "format", _) => "0".into(),
        ("access", _) => word(random, "0 0 1 1 2"),
        ("N" | "R" | "C" | "M" | "K" | "L" | "V", "int") | ("D", "uint") => word(random, "1 2 2 3 3 4 4"),
        (_, "int" | "uint") => word(random, "0 0 1"),
        (_, "") if random.u32(..4) == 0 => word(random, "Record float[2]"),
        _ if bound.starts_with("__Builtin") || bound.contains("Atomic") || random.bool() => scalar,
        _ => scalar + &word(random, "1 2 3 4 4 2x3 3x3 1x2"),
    }
}

struct Call<'r> {
    random: &'r mut Rng,
    globals: String,
    locals: String,
    inputs: Vec<String>,
}

impl Call<'_> {
    fn argument(&mut self, ty: &str, is_written: bool) -> String {
        static RESOURCE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("Texture|Sampler|Buffer|Structure|Image<|Subpass|Shadow|__Rect").unwrap());
        let name = format!("a{}", self.globals.len() + self.locals.len() + self.inputs.len());
        let is_object = ty.starts_with("RayQuery") || ty.to_lowercase().starts_with("hitobject") || ty == "rayQueryEXT";
        let (global, used) = match self.random.u32(..6) {
            _ if ty == "string" => return "\"text\"".into(),
            _ if ty.starts_with("constexpr ") => {
                return format!("({})({})", &ty["constexpr ".len()..], word(self.random, "0 0 1 2 2 3 3 5 9"));
            }
            _ if ty.starts_with("Coop") || ty.starts_with("Tensor") => {
                self.locals += &format!("{ty} {name} = {{}}; ");
                return name;
            }
            _ if is_object => {
                self.locals += &format!("{ty} {name}; ");
                return name;
            }
            0 if RESOURCE.is_match(ty) => {
                (format!("{ty} {name}[];"), format!("{name}[NonUniformResourceIndex(sink.Load(0))]"))
            }
            _ if RESOURCE.is_match(ty) => (format!("uniform {ty} {name};"), name),
            0 if is_written => (format!("groupshared {ty} {name};"), name),
            1 | 2 if is_written => {
                self.locals += &format!("{ty} {name} = {{}}; ");
                return name;
            }
            _ if is_written => (format!("RWStructuredBuffer<{ty}> {name};"), name + "[0]"),
            0..3 => return format!("({ty})({})", word(self.random, "0 1 1 2 4 -1 100")),
            3 if self.random.u32(..3) == 0 => {
                self.inputs.push(format!("{ty} {name}"));
                return name;
            }
            _ => (format!("uniform {ty} {name};"), name),
        };
        self.globals += &(global + "\n");
        used
    }
}

pub fn shader(random: &mut Rng, declaration: &Declaration, member_types: &[String]) -> String {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+<?").unwrap());
    let pick = |(name, bound): &(String, String)| generic_argument(random, name, bound);
    let chosen: Vec<_> = declaration.generics.iter().map(pick).collect();
    let by_name: HashMap<_, _> = declaration.generics.iter().map(|it| it.0.as_str()).zip(&chosen).collect();
    let substitute = |ty: &str| {
        let replace = |found: &Captures<'_>| match &found[0] {
            name if let Some(&argument) = by_name.get(name) => argument.clone(),
            "This" => "Owner".into(),
            name if declaration.owner.is_some() && member_types.iter().any(|it| it == name) => format!("Owner.{name}"),
            other => other.into(),
        };
        WORD.replace_all(ty, replace).into_owned()
    };
    let mut call = Call { random, globals: String::new(), locals: String::new(), inputs: Vec::new() };
    let receiver = declaration.owner.as_deref().map(substitute).map(|owner| {
        call.globals += &format!("typealias Owner = {owner};\n");
        let is_written = call.random.bool();
        if declaration.head.starts_with("static") { "Owner".into() } else { call.argument(&owner, is_written) }
    });
    let required = declaration.params.iter().filter(|it| !it.is_optional).count();
    let given = &declaration.params[..call.random.usize(required..=declaration.params.len())];
    let argument = |param: &Parameter| call.argument(&substitute(&param.ty), param.is_written);
    let arguments = given.iter().map(argument).collect::<Vec<_>>().join(", ");
    let Call { random, globals, locals, inputs } = call;
    let own = &chosen[chosen.len() - declaration.own_generics..];
    let explicit =
        if !own.is_empty() && random.u32(..3) == 0 { format!("<{}>", own.join(", ")) } else { String::new() };
    let path = receiver.iter().map(String::as_str).chain([declaration.name.as_str()]).collect::<Vec<_>>().join(".");
    let used = match declaration.form {
        Form::Function => format!("{path}{explicit}({arguments})"),
        Form::Property => path,
        Form::Subscript => format!("{}[{arguments}]", receiver.unwrap_or_default()),
    };
    let statement = match random.u32(..6) {
        _ if declaration.head.split(' ').any(|it| it == "void") => used,
        0 => format!("let unused = {used}"),
        1 | 2 if declaration.form != Form::Function => format!("{used} = {{}}"),
        _ => format!("sink.Store(0, {used})"),
    };
    let import = if declaration.is_glsl { "import glsl;\n" } else { "using namespace linalg;\n" };
    let head = stages::head(random, None, &inputs);
    format!("{import}{}RWByteAddressBuffer sink;\n{globals}{head}\n{{\n{locals}{statement};\n}}\n", stages::TYPES)
}
