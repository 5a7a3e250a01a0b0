//! Input past a limit gets an error that names it, and long flat input compiles, all on a 2 MB stack.

mod support;

use slangish::{MemoryFiles, Options, Output};

fn compile(files: MemoryFiles) -> Output {
    let work = move || slangish::compile_with(&files, &["test.slang"], &Options::default());
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn shader(declarations: &str, body: &str) -> MemoryFiles {
    let main = format!("[shader(\"compute\"), numthreads(1, 1, 1)] void main(int x : SV_GroupIndex) {{ {body} }}");
    MemoryFiles::default().with("test.slang", format!("RWStructuredBuffer<int> o;\n{declarations}\n{main}"))
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn nest(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

/// Each kind of nesting, to this depth.
fn nested(depth: usize) -> Vec<(&'static str, MemoryFiles)> {
    let value = |open, middle, close| {
        shader(
            "struct S { int v; S same() { return this; } }",
            &format!("o[0] = {};", nest(open, middle, close, depth)),
        )
    };
    let statement = |open, close| shader("", &nest(open, "o[0] = x;", close, depth));
    let chain = |first: &str, link: &dyn Fn(usize) -> String, body: String| {
        shader(&(first.to_owned() + &each(depth, link)), &body)
    };
    vec![
        ("operands", value("(x + ", "x", ")")),
        ("negations", value("- ", "x", "")),
        ("calls", value("abs(", "x", ")")),
        ("indices", value("o[", "x", "]")),
        ("casts", value("(int)", "x", "")),
        ("choices", value("x > 1 ? 2 : ", "x", "")),
        ("assignments", value("x = ", "x", "")),
        ("swizzles", value("", "x", ".x")),
        (
            "methods",
            shader(
                "struct S { int v; S same() { return this; } }",
                &format!("o[0] = S(x){}.v;", ".same()".repeat(depth)),
            ),
        ),
        ("blocks", statement("{", "}")),
        ("conditions", statement("if (o[1] > x) ", "")),
        ("loops", statement("while (o[1]++ > x) ", "")),
        ("switches", statement("switch (o[1]) { case 1: ", "}")),
        ("deferrals", statement("defer { ", "}")),
        ("lists", shader("", &format!("int y = {};", nest("{", "1", "}", depth)))),
        ("lambdas", shader("", &nest("let f = () => { ", "", "};", depth))),
        ("arrays", shader("", &format!("int y{};", "[1]".repeat(depth)))),
        ("namespaces", shader(&nest("namespace n { ", "", "}", depth), "")),
        ("structs", shader(&nest("struct S { ", "", "};", depth), "")),
        ("generic arguments", shader("struct B<T> { T v; }", &format!("{} y;", nest("B<", "int", " >", depth)))),
        ("function types", shader(&format!("typealias F = {}int;", "functype(int) -> ".repeat(depth)), "")),
        ("macro arguments", shader("#define M(a) a", &format!("o[0] = {};", nest("M(", "x", ")", depth)))),
        ("conditionals", shader(&format!("#if {}\n#endif", nest("(", "1", ")", depth)), "")),
        (
            "fields",
            chain(
                "struct S0 { int v; }",
                &|n| format!("struct S{} {{ S{n} v; }}", n + 1),
                format!("S{depth} y = {{}};"),
            ),
        ),
        (
            "constants",
            chain(
                "static const int c0 = 1;",
                &|n| format!("static const int c{} = c{n} + 1;", n + 1),
                format!("o[0] = c{depth};"),
            ),
        ),
        (
            "inlined calls",
            chain(
                "int f0(int v) { return v; }",
                &|n| format!("[ForceInline] int f{}(int v) {{ if (v > 3) return f{n}(v - 1); return 1; }}", n + 1),
                format!("o[0] = f{depth}(x);"),
            ),
        ),
    ]
}

fn outcome(name: &str, files: MemoryFiles) -> Result<(), &'static str> {
    println!("{name}");
    let output = compile(files);
    let error = output.diagnostics.iter().find(|it| it.severity == slangish::Severity::Error);
    error.map_or(Ok(()), |it| Err(it.name))
}

#[test]
fn moderate_nesting_compiles() {
    let refused: Vec<_> =
        nested(24).into_iter().filter_map(|(name, files)| Some((name, outcome(name, files).err()?))).collect();
    assert_eq!(refused, []);
}

#[test]
fn deep_nesting_compiles_or_meets_a_limit() {
    for depth in [90, 190, 2000] {
        let outcomes = nested(depth).into_iter().map(|(name, files)| (name, outcome(name, files)));
        assert_eq!(outcomes.filter(|it| it.1.is_err_and(|code| code != "limit")).collect::<Vec<_>>(), [], "at {depth}");
    }
}

#[test]
fn growth_without_end_meets_a_limit() {
    let doubling =
        |first: &str, link: &dyn Fn(usize) -> String, body| shader(&(first.to_owned() + &each(40, link)), body);
    let cases = [
        ("macros", doubling("#define M0 x +\n", &|n| format!("#define M{} M{n} M{n}\n", n + 1), "o[0] = M40 1;")),
        (
            "inlining",
            doubling(
                "void f0() { o[0]++; }",
                &|n| format!("[ForceInline] void f{}() {{ f{n}(); f{n}(); }}", n + 1),
                "f40();",
            ),
        ),
        (
            "structs",
            doubling(
                "struct S0 { int v = 1; }",
                &|n| format!("struct S{} {{ S{n} a, b; }}", n + 1),
                "S40 y = {}; o[0] = sizeof(S40);",
            ),
        ),
        (
            "default arguments",
            doubling(
                "int f0(int a = 1) { return a; }",
                &|n| format!("int f{}(int a = f{n}() + f{n}()) {{ return a; }}", n + 1),
                "o[0] = f40();",
            ),
        ),
        ("bytes", shader("struct S { int a[4000][4000]; } ByteAddressBuffer b;", "o[0] = b.Load<S>(0).a[x][x];")),
        ("pointers", shader("struct S { int* a[4000][4000]; }", "S s = {}; o[0] = *s.a[x][x];")),
        ("a copy", shader("struct S { bool a[4000][4000]; } RWStructuredBuffer<S> b;", "b[1] = b[0];")),
        ("copies", shader("struct S { bool a[60000]; } RWStructuredBuffer<S> b;", &"b[x + 1] = b[x];".repeat(100))),
        ("tokens", shader("", &";".repeat(2_000_000))),
        ("generics", shader("struct B<T> { T v; } void f<T>(T v) { f(B<T>(v)); }", "f(1);")),
        ("counting generics", shader("void f<let n : int>() { f<n + 1>(); f<2 * n>(); }", "f<1>();")),
        ("includes", MemoryFiles::default().with("test.slang", "#include \"test.slang\"\n#include \"test.slang\"")),
        ("an array", shader("static int table[1 << 29];", "")),
        ("a list", shader(&format!("static const int table[] = {{ {} }};", "1, ".repeat(70_000)), "")),
        ("a file", MemoryFiles::default().with("test.slang", vec![b' '; 33 << 20])),
        ("a string", shader("", &format!("printf(\"{}\");", "a".repeat(300_000)))),
        ("errors", shader("", &each(500, |n| format!("unknown{n};")))),
    ];
    for (name, files) in cases {
        println!("{name}");
        let diagnostics = compile(files).diagnostics;
        assert!(
            diagnostics.len() < 110 && diagnostics.iter().any(|it| it.message.contains("the limit is")),
            "{name}: {:?}",
            diagnostics.first().map(|it| &it.message)
        );
    }
}

#[test]
fn long_flat_input_compiles() {
    let table = format!("static const int table[] = {{ {} }};", each(60_000, |n| format!("{n}, ")));
    let arms = each(900, |n| format!("if (x == {n}) o[{n}] = x; else "));
    let cases = [
        shader(&table, "o[0] = table[x];"),
        shader(&each(500, |n| format!("namespace n{n} {{ static int v{n}; }} using namespace n{n};")), "o[0] = v499;"),
        shader("", &format!("o[0] = {} x;", each(5000, |n| format!("o[{n}] + ")))),
        shader("", &format!("{arms} o[0] = 0;")),
        shader("", &format!("if ({} true) o[0] = 1;", each(2000, |n| format!("o[{n}] > 0 && ")))),
        shader("", &each(2000, |n| format!("if (o[{n}] > x) return; "))),
        shader("", "[ForceUnroll] for (int i = 0; i < 1000; i++) [ForceUnroll] for (int j = 0; j < 3; j++) o[i] += j;"),
    ];
    for files in cases {
        support::spirv_val("long input", &compile(files).spirv.unwrap(), false);
    }
}
