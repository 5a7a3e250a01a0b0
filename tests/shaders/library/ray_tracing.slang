// has: OpTraceRayKHR
// device lacks: ShaderInvocationReorder
// device lacks: RayTracingMotionBlur
// device lacks: PositionFetch
// has: OpHitObjectTraceRayEXT
// has: OpRayQueryProceedKHR
// has: OpIgnoreIntersectionKHR
RaytracingAccelerationStructure scene; RWStructuredBuffer<float> results;
struct Payload { float value; }

[shader("raygeneration")]
void generate()
{
    RayDesc ray = { float3(DispatchRaysIndex()), 0, float3(0, 0, 1), 100 };
    Payload data = { 0 };
    TraceRay(scene, RAY_FLAG_CULL_OPAQUE, 0xff, 0, 1, 0, ray, data);
    CallShader(0, data);

    HitObject hit = HitObject.TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, data);
    ReorderThread(HitObject.MakeMiss(1, ray));
    ReorderThread(hit, 1, 2);
    HitObject.Invoke(scene, hit, data);
    results[0] = data.value + hit.GetAttributes<Payload>().value + hit.GetRayDesc().TMax + hit.GetObjectToWorld()[3][0];

    RayQuery<RAY_FLAG_FORCE_NON_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed())
        if (query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE) query.CommitNonOpaqueTriangleHit();
    results[1] = query.CommittedRayT() + query.CommittedObjectToWorld3x4()[0][3] + query.CommittedRayInstanceId();
}

[shader("intersection")]
void intersect() { Payload attributes = { ObjectRayOrigin().x }; ReportHit(RayTMin(), 0, attributes); }

[shader("anyhit")]
void consider(inout Payload data, BuiltInTriangleIntersectionAttributes attributes)
{
    if (attributes.barycentrics.x < 0.5) IgnoreHit();
    data.value = WorldToObject()[0][3] + InstanceID() + PrimitiveIndex() + HitTriangleVertexPosition(1).x;
    AcceptHitAndEndSearch();
}
