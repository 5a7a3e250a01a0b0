// has: OpControlBarrier
struct Corner { float4 place : SV_Position; }
struct Levels { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }

Levels levels() { return { { 1, 1, 1 }, 1 }; }

[shader("hull"), domain("tri"), partitioning("integer"), outputtopology("triangle_cw")]
[outputcontrolpoints(3), patchconstantfunc("levels")]
Corner shape(InputPatch<Corner, 3> corners, uint index : SV_OutputControlPointID)
{
    GroupMemoryBarrierWithGroupSync();
    GroupMemoryBarrier();
    return corners[index];
}
