// Derivatives are undefined in a branch that neighbours don't share.
// twice: OpImageQueryLod
// lacks: OpSwitch %[^u]
// count: 3
// texture 0: f32 9 9 9 9  1 0 0 1  9 9 9 9
// texture 1: f32 8 8 8 8  0 1 0 1  8 8 8 8
// pixel 1 0: f32 1 1 1 1
Texture2D even, odd;
SamplerState filter;

[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

[shader("fragment")]
float4 paint(float4 at : SV_Position) : SV_Target
{
    Texture2D chosen = even;
    if (uint(at.x) % 2 == 1)
        chosen = odd;
    return chosen.CalculateLevelOfDetail(filter, at.xy / 2);
}
