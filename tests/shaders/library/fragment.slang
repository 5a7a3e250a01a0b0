// has: OpDPdxFine
// has: InterpolateAtOffset
// has: PixelInterlockOrderedEXT
// has: NonSemantic.DebugPrintf
RWStructuredBuffer<uint> counts;

[shader("fragment")]
float4 main(float2 uv : UV, float depth : DEPTH) : SV_Target
{
    beginInvocationInterlock();
    counts[0] += uint(IsHelperLane());
    endInvocationInterlock();
    float2 slope = ddx_fine(uv) + fwidth(uv) + ddy(half2(uv));
    float2 moved = EvaluateAttributeSnapped(uv, int2(4, -4)) + EvaluateAttributeAtSample(uv, 1) + EvaluateAttributeAtCentroid(depth);
    printf("%v2f at %f", uv, depth);
    clip(uv - 0.25);
    return float4(slope, moved);
}
