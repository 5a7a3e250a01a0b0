// args: -capability spvShaderInvocationReorderNV
// once: OpHitObjectRecordHitNV
// once: OpHitObjectRecordHitWithIndexMotionNV
// has: OpHitObjectGetLSSRadiiNV
// has: OpHitObjectGetClusterIdNV
// device lacks: NV

RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> results;

[shader("raygeneration")]
void main()
{
    RayDesc ray = { float3(0), 0, float3(0, 0, 1), 10 };
    BuiltInTriangleIntersectionAttributes where = { float2(0.25, 0.5) };
    let made = HitObject.MakeHit(scene, 1, 2, 3, 4, 5, 6, ray, where);
    let moving = HitObject.MakeMotionHit(9, scene, 1, 2, 3, 4, ray, 0.5, where);
    if (made.IsSphereHit()) results[0] = made.GetSpherePositionAndRadius();
    if (made.IsLssHit()) results[1] = made.GetLssPositionsAndRadii()[1];
    results[2] = moving.GetClusterID();
}
