// has: OpDecorate %\d+ Location 2
// lacks: OpDecorate %\d+ Location 1
// once: OpDecorate %\d+ Flat
[shader("fragment")]
float4 paint(double3 wide, float after) : SV_Target { return float4(float3(wide), after); }
