//! A bare entry point of each stage, for made-up shaders.

/// What the entry points' own parameters need.
pub const TYPES: &str = "struct Record { float3 a; int b; }\nstruct Corner { float4 at : SV_Position; }\n";

/// Each stage's attributes, and the parameters that it can't do without.
const HEADS: [(&str, &str); 14] = [
    ("[shader(\"compute\"), numthreads(4, 2, 1)]", ""),
    ("[shader(\"fragment\")]", ""),
    ("[shader(\"vertex\")]", ""),
    ("[shader(\"raygeneration\")]", ""),
    ("[shader(\"closesthit\")]", ""),
    ("[shader(\"anyhit\")]", ""),
    ("[shader(\"intersection\")]", ""),
    ("[shader(\"miss\")]", ""),
    ("[shader(\"callable\")]", ""),
    ("[shader(\"amplification\"), numthreads(1, 1, 1)]", ""),
    (
        "[shader(\"mesh\"), numthreads(4, 1, 1), outputtopology(\"point\")]",
        "out vertices Corner v[2], out indices uint i[2]",
    ),
    ("[shader(\"geometry\"), maxvertexcount(1)]", "point Corner v[1], inout PointStream<Corner> stream"),
    ("[shader(\"domain\"), domain(\"tri\")]", "OutputPatch<Corner, 3> patch"),
    (
        "void factors(out float edges[3] : SV_TessFactor) { edges = {}; }\n[shader(\"hull\"), domain(\"tri\"), \
         partitioning(\"integer\"), outputtopology(\"triangle_cw\"), outputcontrolpoints(3), patchconstantfunc(\"factors\")]",
        "InputPatch<Corner, 3> patch",
    ),
];

/// The head of `main` in each stage, with the stage's name.
pub fn heads() -> impl Iterator<Item = (&'static str, String)> {
    HEADS
        .into_iter()
        .map(|(attributes, own)| (attributes.split('"').nth(1).unwrap(), format!("{attributes}\nvoid main({own})")))
}

/// The head of `main`, of the `wanted` stage or else of any, with more parameters.
pub fn head(random: &mut fastrand::Rng, wanted: Option<&str>, parameters: &[String]) -> String {
    let among = random.choice([2, 6, HEADS.len()]).unwrap();
    let found = HEADS.iter().find(|head| wanted.is_some_and(|stage| head.0.contains(&format!("(\"{stage}\")"))));
    let (attributes, own) = *found.unwrap_or(&HEADS[random.usize(..among)]);
    // A stage takes one parameter of each of these kinds.
    let is_replaced = |own: &str| {
        ["vertices", "point", "Stream", "Patch"]
            .iter()
            .any(|kind| own.contains(kind) && parameters.iter().any(|it| it.contains(kind)))
    };
    let own = own.split_inclusive("], ").map(|it| it.trim_end_matches(", ")).filter(|it| !is_replaced(it));
    format!(
        "{attributes}\nvoid main({})",
        own.chain(parameters.iter().map(String::as_str)).collect::<Vec<_>>().join(", ")
    )
}
