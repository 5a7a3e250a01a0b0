// The patch function reads what the other invocations wrote.
// args: -capability vk_mem_model
// AcquireRelease, MakeAvailable and MakeVisible, over outputs.
// once: OpConstant .* 28680$
struct Point { float4 position : SV_Position; }
struct Levels { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }

Levels levels(const OutputPatch<Point, 3> points) { return { { 1, 1, 1 }, points[2].position.x }; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("levels")]
Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }
