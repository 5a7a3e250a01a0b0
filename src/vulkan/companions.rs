//! The other stages that a pipeline needs around one entry point. They write what it reads, and are made as Slang.

use spirv::{ExecutionMode, ExecutionModel as Model};

use super::Error;
use crate::binary::module::{Entry, Module, Varying};
use crate::{MemoryFiles, Options};

fn record(name: &str, position: bool, varyings: &[Varying], wanted: impl Fn(&Varying) -> bool) -> String {
    let field = |it: &Varying| {
        format!(
            "layout(location = {0}, component = {1}) vector<{2}, {3}> v{0}_{1};",
            it.location, it.component, it.scalar, it.lanes
        )
    };
    let field = |it: &Varying| if it.component == 0 { field(it).replace(", component = 0", "") } else { field(it) };
    let fields: String = varyings.iter().filter(|it| wanted(it)).map(field).collect();
    format!("struct {name} {{ {} {fields} }};\n", if position { "float4 position : SV_Position;" } else { "" })
}

fn vertex(outputs: &[Varying]) -> String {
    record("Out", true, outputs, |_| true)
        + r#"[shader("vertex")] Out main(out float size : SV_PointSize) { size = 1; return {}; }"#
}

fn mesh(outputs: &[Varying]) -> String {
    record("Corner", true, outputs, |it| !it.per_primitive)
        + &record("Face", false, outputs, |it| it.per_primitive)
        + r#"[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
        void main(out vertices Corner corners[3], out indices uint3 triangles[1], out primitives Face faces[1]) { SetMeshOutputCounts(0, 0); }"#
}

fn task(payload: &str) -> String {
    format!(
        r#"{payload} groupshared Payload sent; [shader("task")] [numthreads(1, 1, 1)] void main() {{ DispatchMesh(0, 0, 0, sent); }}"#
    )
}

fn hull(domain: &Entry) -> String {
    record("Point", true, &domain.inputs, |it| !it.patch)
        + &record("Patch", false, &domain.inputs, |it| it.patch)
        + &format!(
            r#"Patch constants() {{ return {{}}; }} [shader("hull")] [outputcontrolpoints({})] [patchconstantfunc("constants")]"#,
            domain.vertices
        )
        + "Point main() { return {}; }"
}

fn domain(hull: &Entry) -> String {
    let shapes = [(ExecutionMode::Quads, "quad"), (ExecutionMode::Isolines, "isoline")];
    let shape = shapes.iter().find(|shape| hull.modes.contains(&shape.0)).map_or("tri", |shape| shape.1);
    format!(
        r#"[shader("domain")] [domain("{shape}")] float4 main(out float size : SV_PointSize) : SV_Position {{ size = 1; return 0; }}"#
    )
}

pub fn around(module: &Module, entry: &Entry) -> Result<Vec<Module>, Error> {
    let sources = match entry.model {
        Model::Vertex | Model::GLCompute | Model::RayGenerationKHR => vec![],
        Model::MeshEXT => entry.payload.iter().map(|payload| task(payload)).collect(),
        Model::Fragment if entry.inputs.iter().any(|input| input.per_primitive) => vec![mesh(&entry.inputs)],
        Model::Fragment | Model::Geometry => vec![vertex(&entry.inputs)],
        Model::TessellationControl => vec![vertex(&entry.inputs), domain(entry)],
        Model::TessellationEvaluation => vec![vertex(&[]), hull(entry)],
        Model::TaskEXT => vec![mesh(&[])],
        Model::IntersectionKHR | Model::AnyHitKHR | Model::ClosestHitKHR | Model::MissKHR | Model::CallableKHR => {
            vec![r#"[shader("raygeneration")] void main() {}"#.into()]
        }
        other => {
            return Err(Error::Unavailable(format!(
                "a pipeline for the execution model {other:?} is not supported yet"
            )));
        }
    };
    sources.into_iter().map(|source| compile(source, module, entry)).collect()
}

/// A vertex shader that covers the target. Each `float` input gets the position, from 0 to 1, as `(x, y, 0, 1)`.
pub fn cover(module: &Module, fragment: &Entry) -> Result<Module, Error> {
    let inputs = fragment.inputs.iter().filter(|it| it.scalar.starts_with("float"));
    let fill = |it: &Varying| {
        format!("all.v{}_{} = float4(uv, 0, 1).{};", it.location, it.component, &"xyzw"[..it.lanes as usize])
    };
    let main = format!(
        r#"[shader("vertex")] Out main(uint id : SV_VulkanVertexID)
        {{ float2 uv = float2(id & 1, id >> 1) * 2; Out all = {{ float4(2 * uv - 1, 0, 1) }}; {} return all; }}"#,
        inputs.map(fill).collect::<String>()
    );
    compile(record("Out", true, &fragment.inputs, |_| true) + &main, module, fragment)
}

/// In the module's version of SPIR-V if it can be, so that the pipeline needs no later Vulkan.
fn compile(source: String, module: &Module, entry: &Entry) -> Result<Module, Error> {
    let files = MemoryFiles::default().with("companion.slang", source);
    let lowest = if entry.inputs.iter().any(|input| input.per_primitive) { (1, 4) } else { (1, 3) };
    let options = Options { spirv_version: module.binary.version.clamp(lowest, (1, 5)), ..Options::default() };
    let output = crate::compile_with(&files, &["companion.slang"], &options);
    let why = output.diagnostics.first().map_or("", |first| &first.message);
    let words =
        output.spirv.ok_or_else(|| Error::invalid(format!("no stage can give {:?} its inputs: {why}", entry.name)))?;
    Ok(Module::read(&words)?)
}
