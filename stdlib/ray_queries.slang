// Ray queries. `Candidate…` describes the hit that `Proceed` stopped at, and `Committed…` the nearest one accepted so far.

typealias RAYQUERY_FLAG = uint;
static const RAYQUERY_FLAG RAYQUERY_FLAG_NONE = 0;
static const RAYQUERY_FLAG RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1;

typealias CANDIDATE_TYPE = uint;
static const CANDIDATE_TYPE CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
static const CANDIDATE_TYPE CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

typealias COMMITTED_STATUS = uint;
static const COMMITTED_STATUS COMMITTED_NOTHING = 0;
static const COMMITTED_STATUS COMMITTED_TRIANGLE_HIT = 1;
static const COMMITTED_STATUS COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

extension<let flags : uint> RayQuery<flags>
{
    /// Starts a query. `rayFlags` adds to the flags of the type.
    [mutating] void TraceRayInline(RaytracingAccelerationStructure scene, uint rayFlags, uint instanceMask, RayDesc ray)
    {
        __start(scene, flags | rayFlags, instanceMask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
        this = __changed(this);
    }

    [__spirv("OpRayQueryInitializeKHR")]
    void __start(RaytracingAccelerationStructure scene, uint rayFlags, uint mask, float3 origin, float from, float3 direction, float to);

    [__spirv("OpRayQueryProceedKHR")] bool __proceed();
    [__spirv("OpRayQueryTerminateKHR")] void __terminate();
    [__spirv("OpRayQueryConfirmIntersectionKHR")] void __confirm();
    [__spirv("OpRayQueryGenerateIntersectionKHR")] void __generate(float t);

    /// Goes on to the next candidate, and says whether there is one.
    [mutating] bool Proceed() { this = __changed(this); return __proceed(); }
    [mutating] void Abort() { __terminate(); this = __changed(this); }
    [mutating] void CommitNonOpaqueTriangleHit() { __confirm(); this = __changed(this); }
    [mutating] void CommitProceduralPrimitiveHit(float t) { __generate(t); this = __changed(this); }
    [__spirv("OpRayQueryGetRayFlagsKHR")] uint RayFlags();
    [__spirv("OpRayQueryGetRayTMinKHR")] float RayTMin();
    [__spirv("OpRayQueryGetWorldRayOriginKHR")] float3 WorldRayOrigin();
    [__spirv("OpRayQueryGetWorldRayDirectionKHR")] float3 WorldRayDirection();
    [__spirv("OpRayQueryGetIntersectionCandidateAABBOpaqueKHR")] bool __isOpaqueBox();
    bool CandidateProceduralPrimitiveNonOpaque() { return !__isOpaqueBox(); }

    [__spirv("OpRayQueryGetIntersectionTypeKHR $0 0")] uint CandidateType();
    [__spirv("OpRayQueryGetIntersectionTKHR $0 0")] float CandidateTriangleRayT();
    [__spirv("OpRayQueryGetIntersectionInstanceIdKHR $0 0")] uint CandidateInstanceIndex();
    [__spirv("OpRayQueryGetIntersectionInstanceCustomIndexKHR $0 0")] uint CandidateInstanceID();
    [__spirv("OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR $0 0")]
    uint CandidateInstanceContributionToHitGroupIndex();
    [__spirv("OpRayQueryGetIntersectionGeometryIndexKHR $0 0")] uint CandidateGeometryIndex();
    [__spirv("OpRayQueryGetIntersectionPrimitiveIndexKHR $0 0")] uint CandidatePrimitiveIndex();
    [__spirv("OpRayQueryGetIntersectionBarycentricsKHR $0 0")] float2 CandidateTriangleBarycentrics();
    [__spirv("OpRayQueryGetIntersectionFrontFaceKHR $0 0")] bool CandidateTriangleFrontFace();
    [__spirv("OpRayQueryGetIntersectionObjectRayOriginKHR $0 0")] float3 CandidateObjectRayOrigin();
    [__spirv("OpRayQueryGetIntersectionObjectRayDirectionKHR $0 0")] float3 CandidateObjectRayDirection();
    [__spirv("OpRayQueryGetIntersectionTriangleVertexPositionsKHR $0 0")]
    __TrianglePositions CandidateGetIntersectionTriangleVertexPositions();
    [__spirv("OpRayQueryGetIntersectionClusterIdNV $0 0")] int CandidateClusterID();
    float4x3 CandidateObjectToWorld4x3()
    {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionObjectToWorldKHR $this $(0u) };
    }
    float3x4 CandidateObjectToWorld3x4() { return transpose(CandidateObjectToWorld4x3()); }
    float4x3 CandidateWorldToObject4x3()
    {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionWorldToObjectKHR $this $(0u) };
    }
    float3x4 CandidateWorldToObject3x4() { return transpose(CandidateWorldToObject4x3()); }

    int CandidateRayInstanceId() { return int(CandidateInstanceIndex()); }
    int CandidateRayInstanceCustomIndex() { return int(CandidateInstanceID()); }
    uint CandidateRayInstanceShaderBindingTableRecordOffset() { return CandidateInstanceContributionToHitGroupIndex(); }
    int CandidateRayGeometryIndex() { return int(CandidateGeometryIndex()); }
    int CandidateRayPrimitiveIndex() { return int(CandidatePrimitiveIndex()); }
    float2 CandidateRayBarycentrics() { return CandidateTriangleBarycentrics(); }
    bool CandidateRayFrontFace() { return CandidateTriangleFrontFace(); }
    float3 CandidateRayObjectRayOrigin() { return CandidateObjectRayOrigin(); }
    float3 CandidateRayObjectRayDirection() { return CandidateObjectRayDirection(); }
    float4x3 CandidateRayObjectToWorld() { return CandidateObjectToWorld4x3(); }
    float4x3 CandidateRayWorldToObject() { return CandidateWorldToObject4x3(); }

    [__spirv("OpRayQueryIsSphereHitNV $0 0")] bool CandidateIsNonOpaqueSphereNV();
    [__spirv("OpRayQueryIsLSSHitNV $0 0")] bool CandidateIsNonOpaqueLssNV();
    [__spirv("OpRayQueryGetIntersectionLSSHitValueNV $0 0")] float CandidateLssHitParameterNV();
    [__spirv("OpRayQueryGetIntersectionSpherePositionNV $0 0")] float3 __candidateCenter();
    [__spirv("OpRayQueryGetIntersectionSphereRadiusNV $0 0")] float __candidateRadius();
    [__spirv("OpRayQueryGetIntersectionLSSPositionsNV $0 0")] __SweptPositions __candidateEnds();
    [__spirv("OpRayQueryGetIntersectionLSSRadiiNV $0 0")] __SweptRadii __candidateRadii();
    float4 CandidateSphereObjectPositionAndRadiusNV() { return float4(__candidateCenter(), __candidateRadius()); }
    float2x4 CandidateLssObjectPositionsAndRadiiNV() { return __sweptSphere(__candidateEnds(), __candidateRadii()); }

    [__spirv("OpRayQueryGetIntersectionTypeKHR $0 1")] uint CommittedStatus();
    [__spirv("OpRayQueryGetIntersectionTKHR $0 1")] float CommittedRayT();
    [__spirv("OpRayQueryGetIntersectionInstanceIdKHR $0 1")] uint CommittedInstanceIndex();
    [__spirv("OpRayQueryGetIntersectionInstanceCustomIndexKHR $0 1")] uint CommittedInstanceID();
    [__spirv("OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR $0 1")]
    uint CommittedInstanceContributionToHitGroupIndex();
    [__spirv("OpRayQueryGetIntersectionGeometryIndexKHR $0 1")] uint CommittedGeometryIndex();
    [__spirv("OpRayQueryGetIntersectionPrimitiveIndexKHR $0 1")] uint CommittedPrimitiveIndex();
    [__spirv("OpRayQueryGetIntersectionBarycentricsKHR $0 1")] float2 CommittedTriangleBarycentrics();
    [__spirv("OpRayQueryGetIntersectionFrontFaceKHR $0 1")] bool CommittedTriangleFrontFace();
    [__spirv("OpRayQueryGetIntersectionObjectRayOriginKHR $0 1")] float3 CommittedObjectRayOrigin();
    [__spirv("OpRayQueryGetIntersectionObjectRayDirectionKHR $0 1")] float3 CommittedObjectRayDirection();
    [__spirv("OpRayQueryGetIntersectionTriangleVertexPositionsKHR $0 1")]
    __TrianglePositions CommittedGetIntersectionTriangleVertexPositions();
    [__spirv("OpRayQueryGetIntersectionClusterIdNV $0 1")] int CommittedClusterID();
    float4x3 CommittedObjectToWorld4x3()
    {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionObjectToWorldKHR $this $(1u) };
    }
    float3x4 CommittedObjectToWorld3x4() { return transpose(CommittedObjectToWorld4x3()); }
    float4x3 CommittedWorldToObject4x3()
    {
        return spirv_asm { result : $$float4x3 = OpRayQueryGetIntersectionWorldToObjectKHR $this $(1u) };
    }
    float3x4 CommittedWorldToObject3x4() { return transpose(CommittedWorldToObject4x3()); }

    int CommittedRayInstanceId() { return int(CommittedInstanceIndex()); }
    int CommittedRayInstanceCustomIndex() { return int(CommittedInstanceID()); }
    uint CommittedRayInstanceShaderBindingTableRecordOffset() { return CommittedInstanceContributionToHitGroupIndex(); }
    int CommittedRayGeometryIndex() { return int(CommittedGeometryIndex()); }
    int CommittedRayPrimitiveIndex() { return int(CommittedPrimitiveIndex()); }
    float2 CommittedRayBarycentrics() { return CommittedTriangleBarycentrics(); }
    bool CommittedRayFrontFace() { return CommittedTriangleFrontFace(); }
    float3 CommittedRayObjectRayOrigin() { return CommittedObjectRayOrigin(); }
    float3 CommittedRayObjectRayDirection() { return CommittedObjectRayDirection(); }
    float4x3 CommittedRayObjectToWorld() { return CommittedObjectToWorld4x3(); }
    float4x3 CommittedRayWorldToObject() { return CommittedWorldToObject4x3(); }

    [__spirv("OpRayQueryIsSphereHitNV $0 1")] bool CommittedIsSphereNV();
    [__spirv("OpRayQueryIsLSSHitNV $0 1")] bool CommittedIsLssNV();
    [__spirv("OpRayQueryGetIntersectionLSSHitValueNV $0 1")] float CommittedLssHitParameterNV();
    [__spirv("OpRayQueryGetIntersectionSpherePositionNV $0 1")] float3 __committedCenter();
    [__spirv("OpRayQueryGetIntersectionSphereRadiusNV $0 1")] float __committedRadius();
    [__spirv("OpRayQueryGetIntersectionLSSPositionsNV $0 1")] __SweptPositions __committedEnds();
    [__spirv("OpRayQueryGetIntersectionLSSRadiiNV $0 1")] __SweptRadii __committedRadii();
    float4 CommittedSphereObjectPositionAndRadiusNV() { return float4(__committedCenter(), __committedRadius()); }
    float2x4 CommittedLssObjectPositionsAndRadiiNV() { return __sweptSphere(__committedEnds(), __committedRadii()); }
}
