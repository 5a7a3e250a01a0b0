struct Corner { float4 position : SV_Position; }
struct Patch { float4 centre : SV_Position; } //~ error not part of a vertex

Patch whole() { return {}; }

[shader("hull"), domain("tri"), outputcontrolpoints(3), patchconstantfunc("whole")]
Corner main(InputPatch<Corner, 3> corners) { return corners[0]; }
