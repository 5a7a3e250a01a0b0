struct Corner { float4 position : SV_Position; }
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }

Factors factors() { return { { 1, 1, 1 }, 1 }; }

[shader("hull")]
/*FUNCTION*/ [domain("tri")] /**/
/*FUNCTION*/ [partitioning("integer")] /**/
/*FUNCTION*/ [outputtopology("triangle_cw")] /**/
/*FUNCTION*/ [outputcontrolpoints(3)] /**/
/*FUNCTION*/ [patchconstantfunc("factors")] /**/
Corner main(InputPatch<Corner, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
