//! Inputs of any size.

pub type Files = Vec<(String, String)>;

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// Ten lines a function. Each is called twice, so that none is simply inlined away.
pub fn functions(count: usize) -> String {
    repeat(count, |n| {
        format!(
            "float3 shade{n}(float3 normal, float3 light, float gain)\n{{
    float3 halfway = normalize(normal + light * {n}.5);
    float facing = max(dot(normal, halfway), 0.0);
    for (int i = 0; i < 4; i++) {{
        if (facing > gain) {{ facing = facing * 0.5 + sin(gain); }}
    }}
    return lerp(halfway, cross(normal, light), facing) * gain;\n}}\n"
        )
    })
}

fn calls(count: usize) -> String {
    repeat(count, |n| format!("    sum += shade{n}(shade{n}(sum, light, 0.5), light, {n}.0);"))
}

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "{declarations}[shader(\"fragment\")] float4 main(float3 light : LIGHT) : SV_Target\n{{\nfloat3 sum = light;\n{body}return float4(sum, 1);\n}}\n"
    )
}

/// Eleven lines for each of `count`.
pub fn large(count: usize) -> String {
    shader(&functions(count), &calls(count))
}

pub fn large_wgsl(count: usize) -> String {
    let replacements = [
        ("float3 shade", "fn shade"),
        ("(float3 normal, float3 light, float gain)", "(normal: vec3f, light: vec3f, gain: f32) -> vec3f"),
        ("float3 halfway", "let halfway"),
        ("float facing", "var facing"),
        ("int i", "var i"),
        ("lerp", "mix"),
    ];
    let functions = replacements.into_iter().fold(functions(count), |text, (from, to)| text.replace(from, to));
    let head = "@fragment fn main(@location(0) light: vec3f) -> @location(0) vec4f";
    format!("{functions}{head}\n{{\nvar sum = light;\n{}return vec4f(sum, 1);\n}}\n", calls(count))
}

/// Each way in which a shader can grow, with a size at which start-up no longer counts.
pub const DIRECTIONS: [(&str, usize); 15] = [
    ("functions", 200),
    ("statements", 1000),
    ("overloads", 200),
    ("struct fields", 1000),
    ("generic instances", 300),
    ("macro uses", 1000),
    ("imports", 100),
    ("operators", 300),
    ("table entries", 2000),
    ("dynamic types", 200),
    ("switch cases", 500),
    ("extensions", 300),
    ("conformances", 300),
    ("nested generics", 200),
    ("derivative steps", 300),
];

/// The first file is the one to compile.
pub fn grown(direction: &str, count: usize) -> Files {
    let each = |line: &dyn Fn(usize) -> String| repeat(count, line);
    let mut imports = Vec::new();
    let text = match direction {
        "functions" => large(count),
        "statements" => shader(
            "",
            &each(&|n| {
                format!("float3 v{n} = sum * {n}.5; if (v{n}.x > light.y) sum += sqrt(v{n}); else v{n} = light;")
            }),
        ),
        "overloads" => shader(
            &each(&|n| format!("struct S{n} {{ float3 v; }}; float3 get(S{n} it) {{ return it.v * {n}; }}")),
            &each(&|n| format!("sum += get(S{n}(sum));")),
        ),
        "struct fields" => shader(
            &format!("struct Big {{\n{}}};\nStructuredBuffer<Big> big;\n", each(&|n| format!("float3 f{n};"))),
            &format!("Big copy = big[0];\n{}", each(&|n| format!("copy.f{n} += sum; sum *= copy.f{n} + big[1].f{n};"))),
        ),
        "generic instances" => shader(
            "struct Box<let n : int> { float3 v; float3 get() { return v * n; } };\nfloat3 open<let n : int>(Box<n> box) { return box.get(); }\n",
            &each(&|n| format!("sum += open(Box<{n}>(sum));")),
        ),
        "macro uses" => shader(
            "#define SQUARE(x) ((x) * (x))\n#define ADD(n) sum += SQUARE(sum + n);\n",
            &each(&|n| format!("ADD({n})")),
        ),
        "operators" => shader(
            &each(&|n| {
                format!("struct S{n} {{ float3 v; }}; S{n} operator*(S{n} a, float b) {{ return S{n}(a.v * b); }}")
            }),
            &each(&|n| format!("sum += (S{n}(sum) * light.x).v;")),
        ),
        "table entries" => shader(
            &format!("static const float table[] = {{\n{}}};\n", each(&|n| format!("sqrt({n}.0) + 1,"))),
            &repeat(count / 10, |n| format!("sum += table[int(sum.x) % {}];", n + 1)),
        ),
        "dynamic types" => shader(
            &("interface IShade { float3 of(float3 v); }\n".to_owned()
                + &each(&|n| {
                    format!("struct S{n} : IShade {{ float k; float3 of(float3 v) {{ return v * k + {n}; }} }}")
                })),
            &format!(
                "IShade shade = S0(1);\nswitch (int(light.x)) {{\n{}}}\nsum = shade.of(sum);\n",
                each(&|n| format!("case {n}: shade = S{n}(light.y); break;"))
            ),
        ),
        "switch cases" => shader(
            "",
            &format!(
                "{}switch (int(light.x)) {{\n{}}}\n{}",
                each(&|n| format!("float gain{n} = 1;")),
                each(&|n| format!("case {n}: gain{n} = light.y; break;")),
                each(&|n| format!("sum = sum * gain{n} + light;"))
            ),
        ),
        "extensions" => shader(
            &each(&|n| format!("struct S{n} {{ float3 v; }}; extension S{n} {{ float3 get() {{ return v * {n}; }} }}")),
            &each(&|n| format!("sum += S{n}(sum).get();")),
        ),
        "conformances" => shader(
            &("interface IGet { float3 get(); }\nfloat3 open<T : IGet>(T it) { return it.get(); }\n".to_owned()
                + &each(&|n| {
                    format!("struct S{n} {{ float3 v; }}; extension S{n} : IGet {{ float3 get() {{ return v; }} }}")
                })),
            &each(&|n| format!("sum += open(S{n}(sum));")),
        ),
        "nested generics" => shader(
            &("struct Box<T> { T held; T get() { return held; } };\n".to_owned()
                + &each(&|n| format!("struct S{n} {{ float3 v; }};"))),
            &each(&|n| format!("Box<Box<S{n}>> b{n} = {{}}; b{n}.held.held.v = sum; sum += b{n}.get().get().v;")),
        ),
        "derivative steps" => shader(
            &format!(
                "[Differentiable] float f(float x) {{\nfloat y = x;\n{}return y;\n}}\n",
                each(&|n| format!("y = sin(y * x) + {n}; if (y > x) y *= x;"))
            ),
            "var pair = diffPair(light.x, 0.0);\nbwd_diff(f)(pair, 1.0);\nsum.x = pair.d;\n",
        ),
        _ => {
            imports.extend(
                (0..count).map(|n| (format!("part{n}.slang"), functions(1).replace("shade0", &format!("shade{n}")))),
            );
            shader(&each(&|n| format!("import part{n};")), &calls(count))
        }
    };
    [vec![("main.slang".into(), text)], imports].concat()
}
