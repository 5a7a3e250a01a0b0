// has: OpImageSampleExplicitLod .* Lod\|ConstOffset
// has: OpImageGather .* Offset 
// has: OpImageGather .* ConstOffsets
Texture1D<float> line1; Texture2D plane; Texture2DArray<float2> layers; Texture3D<half4> volume; TextureCubeArray cubes;
Sampler2D combined; Sampler2DShadow shadow; DepthTexture2D depth; Texture2D<uint> ids;
SamplerState s; SamplerComparisonState c;

[shader("fragment")]
float4 main(float4 p : POSITION) : SV_Target
{
    let o = int2(1, -1);
    uint status;
    float4 sum = line1.Sample(s, p.x) + line1.SampleLevel(s, p.x, 1, 2) + volume.Sample(s, p.xyz) + cubes.SampleBias(s, p, 1);
    sum += plane.Sample(s, p.xy, o) + plane.Sample(s, p.xy, o, 2) + plane.SampleBias(s, p.xy, 1, o, 2, status);
    sum += plane.SampleGrad(s, p.xy, p.zw, p.wz) + plane.SampleGrad(s, p.xy, p.zw, p.wz, o, 1, status);
    sum += layers.SampleLevel(s, p.xyz, 0, o, status).xyxy + combined.Sample(p.xy) + combined.SampleLevelZero(p.xy);
    sum += depth.SampleCmp(c, p.xy, p.z) + depth.SampleCmpLevelZero(c, p.xy, p.z, o) + shadow.SampleCmp(p.xy, p.z, o, 1, status);
    sum += depth.SampleCmpBias(c, p.xy, p.z, 1) + depth.SampleCmpGrad(c, p.xy, p.z, p.xy, p.zw, o);
    sum += plane.Gather(s, p.xy) + plane.GatherGreen(s, p.xy, int2(p.zw)) + plane.GatherAlpha(s, p.xy, o, -o, o.yx, o.xx);
    sum += depth.GatherCmp(c, p.xy, p.z, o) + combined.GatherBlue(p.xy, status) + float4(ids.GatherRed(s, p.xy));
    return CheckAccessFullyMapped(status) ? sum : plane.CalculateLevelOfDetail(s, p.xy);
}
