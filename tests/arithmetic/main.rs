//! Each operator and library function on each scalar type, at edge values, on the device against arithmetic in Rust.
//!
//! The operands come from a buffer, as scalars and in vectors, and are also written as literals, so that the checker and
//! the optimiser must agree with the device. `SLANGISH_SEEDS=0..20` draws more operands.

mod floats;
mod integers;
mod numbers;
mod rows;
mod shaders;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;

use libtest_mimic::{Arguments, Failed, Trial};
use numbers::{FLOATS, INTEGERS, Number, Scalar};
use regex::Regex;
use rows::{Language, Operands, Row};
use shaders::Shader;
use slangish::vulkan::{Binding, Error, Work};
use slangish::{MemoryFiles, Options};

/// Besides all pairs of edge values.
const RANDOM_OPERANDS: usize = 2000;
/// For a call of two operands or more. One of a single operand gets every edge value.
const LITERAL_OPERANDS: usize = 12;

/// The files of `stdlib/` that hold functions of numbers.
const FILES: [&str; 6] = ["bits", "float_parts", "linear_algebra", "maths", "packing", "transcendental"];

/// One result that a shader writes.
struct Check<'r> {
    row: &'r Row,
    form: &'static str,
    operands: Operands<Number>,
}

fn main() {
    let mut trials = vec![Trial::test("each_function_has_a_row", each_function_has_a_row)];
    for (language, folder) in [(Language::Slang, "slang"), (Language::Glsl, "glsl")] {
        for &scalar in INTEGERS.iter().chain(FLOATS) {
            let name = format!("{folder}/{}", scalar.name());
            trials.push(Trial::test(name.clone(), move || test_type(&name, language, scalar)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn all_rows() -> impl Iterator<Item = Row> {
    integers::rows().into_iter().chain(floats::rows())
}

fn each_function_has_a_row() -> Result<(), Failed> {
    let calls: String = all_rows().map(|row| format!(" {} ", row.call.replace(['(', '<'], " "))).collect();
    let declaration = Regex::new(r"(?m)^(?:\[.*?\] )?\w+(?:<[^>]*>)? ([A-Za-z]\w*)[<(]").unwrap();
    let mut missing = Vec::new();
    for file in FILES {
        let text = std::fs::read_to_string(format!("{}/stdlib/{file}.slang", env!("CARGO_MANIFEST_DIR")))?;
        let names: Vec<_> = declaration.captures_iter(&text).map(|found| found[1].to_owned()).collect();
        assert!(names.len() > 5, "the declarations of {file}.slang were not found");
        missing.extend(names.into_iter().filter(|name| !calls.contains(&format!(" {name} "))));
    }
    if missing.is_empty() { Ok(()) } else { Err(format!("these have no row: {missing:?}").into()) }
}

fn test_type(name: &str, language: Language, scalar: Scalar) -> Result<(), Failed> {
    let rows: Vec<_> = all_rows().filter(|row| row.language == language && row.types.contains(&scalar)).collect();
    let mut faults = BTreeMap::new();
    for seed in support::seeds(0..1) {
        let mut random = fastrand::Rng::with_seed(seed);
        let edges = edge_operands(scalar, &mut random);
        let drawn = (0..RANDOM_OPERANDS).map(|_| [(); 3].map(|()| scalar.any(&mut random)));
        let all: Vec<_> = edges.iter().copied().chain(drawn.map(|[a, b, c]| Operands { a, b, c, scalar })).collect();

        let (shader, checks) = from_buffer(language, scalar, &rows, &all);
        compare(&checks, &run(name, &shader, &all)?, &mut faults);
        let (shader, checks) = from_literals(language, scalar, &rows, &edges, &mut random);
        compare(&checks, &run(name, &shader, &edges[..1])?, &mut faults);
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.into_values().collect::<String>().into()) }
}

/// Each pair of edge values, with some third.
fn edge_operands(scalar: Scalar, random: &mut fastrand::Rng) -> Vec<Operands<Number>> {
    let edges = scalar.edges();
    let pairs = edges.iter().flat_map(|&b| edges.iter().map(move |&a| (a, b)));
    pairs.map(|(a, b)| Operands { a, b, c: edges[random.usize(..edges.len())], scalar }).collect()
}

fn from_buffer<'r>(
    language: Language,
    scalar: Scalar,
    rows: &'r [Row],
    all: &[Operands<Number>],
) -> (Shader, Vec<Check<'r>>) {
    let mut shader = Shader::new(language, scalar);
    let mut columns = Vec::new();
    for row in rows {
        shader.add_from_buffer(row);
        columns.push((row, "from a buffer"));
        if row.takes_vectors {
            shader.add_vectors(row);
            columns.push((row, "in vectors"));
        }
    }
    let checks = all.iter().flat_map(|&operands| columns.iter().map(move |&(row, form)| Check { row, form, operands }));
    (shader, checks.collect())
}

fn from_literals<'r>(
    language: Language,
    scalar: Scalar,
    rows: &'r [Row],
    edges: &[Operands<Number>],
    random: &mut fastrand::Rng,
) -> (Shader, Vec<Check<'r>>) {
    let mut shader = Shader::new(language, scalar);
    let mut checks = Vec::new();
    for row in rows.iter().filter(|row| row.is_pure) {
        let candidates = if row.arity == 1 { &edges[..scalar.edges().len()] } else { edges };
        let defined = candidates.iter().copied().filter(|&operands| row.expected(operands).is_some());
        let count = match row.arity {
            // The driver takes long to compile each call of these.
            _ if row.is_routine(scalar) => 1,
            1 => candidates.len(),
            _ => LITERAL_OPERANDS,
        };
        let chosen = random.choose_multiple(defined, count);
        assert!(!chosen.is_empty(), "`{}` is defined for no edge values", row.call);
        for operands in chosen {
            shader.add_literals(row, operands);
            shader.add_constant(row, operands);
            checks.extend(["of literals", "as a constant"].map(|form| Check { row, form, operands }));
        }
    }
    (shader, checks)
}

/// Runs a group for each of the operands. There are no results where the device can't.
fn run(name: &str, shader: &Shader, all: &[Operands<Number>]) -> Result<Vec<u64>, Failed> {
    let files = MemoryFiles::default().with(shader.file_name(), shader.text());
    let output = slangish::compile_with(&files, &[shader.file_name()], &Options::default());
    let Some(words) = output.spirv else {
        return Err(output.diagnostics.iter().take(3).map(ToString::to_string).collect::<String>().into());
    };
    support::spirv_val(name, &words, false);
    let Some(mut device) = support::device(name) else { return Ok(Vec::new()) };

    let operands: Vec<_> = all.iter().flat_map(|it| [it.a, it.b, it.c]).map(numbers::stored).collect();
    let buffers =
        [vec![0; 8 * all.len() * shader.results], bytemuck::cast_slice(&operands).to_vec(), vec![0; 16 * all.len()]];
    let mut work = Work { groups: [all.len() as u32, 1, 1], ..Work::default() };
    work.bindings.extend((0..).zip(buffers).map(|(binding, bytes)| ((0, binding), Binding::Buffer(bytes))));
    if let Err(error) = device.execute(&words, &mut work) {
        let Error::Unavailable(why) = error else { return Err(error.to_string().into()) };
        support::skip(name, &why);
        return Ok(Vec::new());
    }
    let Binding::Buffer(results) = &work.bindings[&(0, 0)] else { unreachable!("it was given as a buffer") };
    Ok(bytemuck::pod_collect_to_vec(results))
}

/// Notes the first fault of each call in each form.
fn compare(checks: &[Check], results: &[u64], faults: &mut BTreeMap<String, String>) {
    for (&Check { row, form, operands }, &word) in checks.iter().zip(results) {
        let Some(expected) = row.expected(operands) else { continue };
        let found = row.result(operands.scalar).read(word);
        if !row.accepts(operands.scalar, found, expected) {
            let used = &[operands.a, operands.b, operands.c][..row.arity];
            let what = format!("`{}` {form}", row.call);
            faults.entry(what.clone()).or_insert_with(|| format!("\n{what}, at {used:?}: {found:?}, not {expected:?}"));
        }
    }
}
