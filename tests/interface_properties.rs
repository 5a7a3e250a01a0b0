//! Made-up signatures and buffer structs. Each is refused with a place or is valid, and carries its data on the device.

mod support;

use std::fmt::Write;

use fastrand::Rng;
use rspirv::dr::{Module, Operand};
use slangish::Options;
use slangish::vulkan::{Binding, Work};
use spirv::{Decoration, Op};

const SEEDS: u64 = 150;
const SEEDS_ON_THE_DEVICE: u64 = 20;

/// Makes up declarations, and remembers how to reach each scalar in them.
struct Maker {
    rng: Rng,
    structs: String,
    names: usize,
    scalars: &'static [&'static str],
    /// What may stand before and after a declaration.
    before: &'static [&'static str],
    after: &'static [&'static str],
}

/// The suffix that reaches a scalar, and its type.
type Paths = Vec<(String, &'static str)>;

fn indexed(paths: &Paths, count: u32) -> Paths {
    (0..count).flat_map(|index| paths.iter().map(move |(path, ty)| (format!("[{index}]{path}"), *ty))).collect()
}

impl Maker {
    fn new(seed: u64, before: &'static [&'static str], after: &'static [&'static str]) -> Maker {
        Maker {
            rng: Rng::with_seed(seed),
            structs: String::new(),
            names: 0,
            scalars: &["float", "int", "uint"],
            before,
            after,
        }
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn declaration(&mut self, depth: u32) -> (String, Paths) {
        let scalar = *self.rng.choice(self.scalars).unwrap();
        let (one, rows, columns) = (vec![(String::new(), scalar)], self.rng.u32(2..=4), self.rng.u32(2..=4));
        let (ty, mut paths) = match self.rng.u32(0..if depth == 0 { 5 } else { 7 }) {
            0 | 1 => (scalar.to_owned(), one),
            2 | 3 => (format!("{scalar}{rows}"), indexed(&one, rows)),
            4 => (format!("float{rows}x{columns}"), indexed(&indexed(&vec![(String::new(), "float")], columns), rows)),
            _ => self.record(depth - 1),
        };
        let (name, mut size) = (self.name("v"), String::new());
        if self.rng.u32(0..4) == 0 {
            (paths, size) = (indexed(&paths, 2), "[2]".into());
        }
        let order = if ty.contains('x') { self.rng.choice(["", "row_major", "column_major"]).unwrap() } else { "" };
        let location = self.rng.u32(0..24).to_string();
        let before = self.rng.choice(self.before).unwrap().replace('#', &location);
        let after = if self.rng.bool() { self.rng.choice(self.after).unwrap() } else { "" };
        let paths = paths.into_iter().map(|(path, ty)| (format!(".{name}{path}"), ty)).collect();
        (format!("{before} {order} {ty} {name}{size} {after}"), paths)
    }

    fn record(&mut self, depth: u32) -> (String, Paths) {
        let (fields, paths): (Vec<_>, Vec<_>) = (0..self.rng.u32(1..=3)).map(|_| self.declaration(depth)).unzip();
        let name = self.name("S");
        writeln!(self.structs, "struct {name} {{ {}; }}", fields.join("; ")).unwrap();
        (name, paths.concat())
    }
}

#[test]
fn a_signature_is_refused_with_a_place_or_is_valid() {
    const BEFORE: &[&str] =
        &["", "", "", "", "", "[[vk::location(#)]]", "nointerpolation", "centroid", "noperspective"];
    const AFTER: &[&str] = &[
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        ": COLOR",
        ": UV1",
        ": SV_Position",
        ": SV_Position : RAW",
        ": SV_PrimitiveID",
        ": SV_VertexID",
        ": SV_Target1",
        ": SV_ClipDistance0",
        ": SV_Depth",
    ];
    let mut accepted = 0;
    for seed in 0..SEEDS {
        let mut maker = Maker::new(seed, BEFORE, AFTER);
        maker.scalars = &["float", "float", "float", "int", "uint", "bool", "half", "double", "int64_t"];
        let ((parameter, inputs), (result, outputs)) = (maker.declaration(2), maker.record(1));
        let (stage, input) = (["vertex", "fragment"][seed as usize % 2], &inputs[0].0[1..]);
        let body: String = outputs.iter().map(|(path, ty)| format!("result{path} = {ty}({input});\n")).collect();
        let source = format!(
            "{}[shader(\"{stage}\")] {result} main({parameter}) {{ {result} result; {body} return result; }}",
            maker.structs
        );
        let output = support::compile(&source, source.as_str(), &Options::default());
        accepted += u64::from(output.spirv.is_some());
        assert!(output.spirv.is_some() || !output.diagnostics.is_empty(), "{source}");
        assert!(output.diagnostics.iter().all(|it| !it.labels.is_empty() && it.name != "syntax"), "{source}");
    }
    assert!((SEEDS / 5..SEEDS * 4 / 5).contains(&accepted), "{accepted} accepted: one outcome is hardly tested");
}

#[test]
fn the_fragment_stage_reads_what_the_vertex_stage_writes() {
    let small = (0..).filter_map(|seed| {
        let mut maker = Maker::new(seed, &["", "", "nointerpolation", "noperspective"], &["", ": DATA"]);
        let (ty, paths) = maker.record(2);
        // Each could take a location, and the CPU driver has 32.
        (paths.len() <= 28).then_some((maker.structs, ty, paths))
    });
    for (structs, ty, paths) in small.take(SEEDS_ON_THE_DEVICE as usize) {
        let each =
            |line: fn(&str, usize) -> String| paths.iter().zip(1..).map(|(it, n)| line(&it.0, n)).collect::<String>();
        let writes = each(|path, number| format!("data{path} = {number};\n"));
        let reads = each(|path, number| format!("right += abs(float(data{path}) - {number}) < 0.01 ? 1 : 0;\n"));
        let source = format!(
            r#"{structs}
            [shader("vertex")] float4 cover(uint id : SV_VertexID, out {ty} data) : SV_Position
            {{ {writes} return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }}
            [shader("fragment")] float4 paint({ty} data) : SV_Target {{ int right = 0; {reads} return right; }}"#
        );
        let words = support::module("varyings", &source, &Options::default());
        let Some(mut device) = support::device("varyings") else { return };
        let mut work = Work { groups: [3, 1, 1], size: [2; 2], ..Work::default() };
        device.execute(&words, &mut work).unwrap_or_else(|error| panic!("{error}\n{source}"));
        assert_eq!(support::floats(&work.pixels)[0], paths.len() as f32, "{source}");
    }
}

/// The offset of each scalar, in the order of the source, as a host works it out from the module's decorations.
fn offsets(module: &Module, ty: u32, base: u32, matrix: (u32, bool)) -> Vec<u32> {
    let definition = |id| module.types_global_values.iter().find(|it| it.result_id == Some(id)).unwrap();
    let decoration = |member: Option<usize>, kind| {
        let place = [Operand::IdRef(ty)].into_iter().chain(member.map(|it| Operand::LiteralBit32(it as u32)));
        let prefix: Vec<_> = place.chain([Operand::Decoration(kind)]).collect();
        let rest = module.annotations.iter().find_map(|it| it.operands.strip_prefix(&prefix[..]))?;
        Some(rest.first().map_or(0, Operand::unwrap_literal_bit32))
    };
    let (opcode, operands) = (definition(ty).class.opcode, &definition(ty).operands);
    let (inner, literal) = (|index: usize| operands[index].unwrap_id_ref(), Operand::unwrap_literal_bit32);
    let repeated = |count: u32| {
        let stride = decoration(None, Decoration::ArrayStride).unwrap();
        (0..count).flat_map(|index| offsets(module, inner(0), base + index * stride, matrix)).collect()
    };
    match opcode {
        Op::TypeVector => (0..literal(&operands[1])).map(|index| base + 4 * index).collect(),
        Op::TypeMatrix => {
            let (outer, within) = if matrix.1 { (4, matrix.0) } else { (matrix.0, 4) };
            let length = literal(&definition(inner(0)).operands[1]);
            (0..literal(&operands[1]) * length).map(|it| base + it / length * outer + it % length * within).collect()
        }
        Op::TypeArray => repeated(literal(&definition(inner(1)).operands[0])),
        Op::TypeRuntimeArray => repeated(1),
        Op::TypePointer => offsets(module, inner(1), base, matrix),
        Op::TypeStruct => (0..operands.len())
            .flat_map(|member| {
                let of = |kind| decoration(Some(member), kind);
                let matrix = (of(Decoration::MatrixStride).unwrap_or(0), of(Decoration::RowMajor).is_some());
                offsets(module, inner(member), base + of(Decoration::Offset).unwrap(), matrix)
            })
            .collect(),
        _ => vec![base],
    }
}

#[test]
fn the_shader_reads_what_the_host_writes_at_our_offsets() {
    const BUFFERS: [(&str, &str); 4] = [
        ("ConstantBuffer<#>", ""),
        ("StructuredBuffer<#>", "[0]"),
        ("StructuredBuffer<#, Std140DataLayout>", "[0]"),
        ("StructuredBuffer<#, ScalarDataLayout>", "[0]"),
    ];
    for seed in 0..SEEDS / 2 {
        let mut maker = Maker::new(seed, &[""], &[""]);
        let ((ty, paths), (buffer, element)) = (maker.record(2), BUFFERS[seed as usize % 4]);
        let reads: String =
            paths.iter().zip(0..).map(|((path, _), n)| format!("read[{n}] = asuint(copy{path});\n")).collect();
        let source = format!(
            r#"{} {} given; RWStructuredBuffer<uint> read;
            [shader("compute"), numthreads(1, 1, 1)] void main() {{ {ty} copy = given{element}; {reads} }}"#,
            maker.structs,
            buffer.replace('#', &ty)
        );
        let words = support::module("buffers", &source, &Options::default());
        let Some(mut device) = (seed < SEEDS_ON_THE_DEVICE).then(|| support::device("buffers")).flatten() else {
            continue;
        };
        let module = rspirv::dr::load_words(&words).unwrap();
        let named = module.debug_names.iter().find(|it| it.operands[1] == Operand::from("given")).unwrap();
        let variable = module.types_global_values.iter().find(|it| it.result_id == named.operands[0].id_ref_any());
        let expected: Vec<_> = (0..paths.len()).map(|index| (index as f32 + 1.0).to_bits()).collect();
        let mut memory = vec![0u32; 4096];
        for (offset, value) in
            offsets(&module, variable.unwrap().result_type.unwrap(), 0, (0, false)).iter().zip(&expected)
        {
            memory[*offset as usize / 4] = *value;
        }
        let bindings =
            [(0, Binding::Buffer(bytemuck::cast_slice(&memory).to_vec())), (1, Binding::Buffer(vec![0; 8192]))];
        let mut work = Work {
            groups: [1; 3],
            bindings: bindings.map(|(binding, given)| ((0, binding), given)).into(),
            ..Work::default()
        };
        device.execute(&words, &mut work).unwrap_or_else(|error| panic!("{error}\n{source}"));
        let Binding::Buffer(read) = &work.bindings[&(0, 1)] else { unreachable!() };
        assert_eq!(support::words(read)[..expected.len()], expected, "{source}");
    }
}
