// args: -capability spvShaderInvocationReorderNV
// device lacks: ShaderInvocationReorderNV
// has: OpHitObjectRecordMissNV
// has: HitObjectAttributeNV
// lacks: EXT
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float2> results;

[shader("raygeneration")]
void main()
{
    RayDesc ray = { float3(0), 0, float3(0, 0, 1), 10 };
    float4 colour = 0;
    let hit = HitObject.TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, colour);
    ReorderThread(HitObject.MakeMiss(1, ray));
    results[0] = hit.GetAttributes<float2>();
}
