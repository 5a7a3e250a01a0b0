// Ray queries. `committed` picks the nearest hit accepted so far over the candidate, and must be a constant.

typealias accelerationStructureEXT = RaytracingAccelerationStructure;
typealias rayQueryEXT = RayQuery<0>;

static const uint gl_RayFlagsNoneEXT = 0;
static const uint gl_RayFlagsOpaqueEXT = 1;
static const uint gl_RayFlagsNoOpaqueEXT = 2;
static const uint gl_RayFlagsTerminateOnFirstHitEXT = 4;
static const uint gl_RayFlagsSkipClosestHitShaderEXT = 8;
static const uint gl_RayFlagsCullBackFacingTrianglesEXT = 16;
static const uint gl_RayFlagsCullFrontFacingTrianglesEXT = 32;
static const uint gl_RayFlagsCullOpaqueEXT = 64;
static const uint gl_RayFlagsCullNoOpaqueEXT = 128;
static const uint gl_RayFlagsSkipTrianglesEXT = 256;
static const uint gl_RayFlagsSkipAABBEXT = 512;
static const uint gl_RayFlagsForceOpacityMicromap2StateEXT = 1024;

static const uint gl_RayQueryCandidateIntersectionEXT = 0;
static const uint gl_RayQueryCommittedIntersectionEXT = 1;

static const uint gl_RayQueryCommittedIntersectionNoneEXT = 0;
static const uint gl_RayQueryCommittedIntersectionTriangleEXT = 1;
static const uint gl_RayQueryCommittedIntersectionGeneratedEXT = 2;
static const uint gl_RayQueryCandidateIntersectionTriangleEXT = 0;
static const uint gl_RayQueryCandidateIntersectionAABBEXT = 1;

[__spirv("OpRayQueryInitializeKHR")]
void rayQueryInitializeEXT(rayQueryEXT query, accelerationStructureEXT scene, uint flags, uint mask, float3 origin, float from,
    float3 direction, float to);
[__spirv("OpRayQueryProceedKHR")] bool rayQueryProceedEXT(rayQueryEXT query);
[__spirv("OpRayQueryTerminateKHR")] void rayQueryTerminateEXT(rayQueryEXT query);
[__spirv("OpRayQueryGenerateIntersectionKHR")] void rayQueryGenerateIntersectionEXT(rayQueryEXT query, float t);
[__spirv("OpRayQueryConfirmIntersectionKHR")] void rayQueryConfirmIntersectionEXT(rayQueryEXT query);
[__spirv("OpRayQueryGetRayTMinKHR")] float rayQueryGetRayTMinEXT(rayQueryEXT query);
[__spirv("OpRayQueryGetRayFlagsKHR")] uint rayQueryGetRayFlagsEXT(rayQueryEXT query);
[__spirv("OpRayQueryGetWorldRayOriginKHR")] float3 rayQueryGetWorldRayOriginEXT(rayQueryEXT query);
[__spirv("OpRayQueryGetWorldRayDirectionKHR")] float3 rayQueryGetWorldRayDirectionEXT(rayQueryEXT query);
[__spirv("OpRayQueryGetIntersectionCandidateAABBOpaqueKHR")] bool rayQueryGetIntersectionCandidateAABBOpaqueEXT(rayQueryEXT query);

uint rayQueryGetIntersectionTypeEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedStatus() : query.CandidateType();
}

float rayQueryGetIntersectionTEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayT() : query.CandidateTriangleRayT();
}

int rayQueryGetIntersectionInstanceCustomIndexEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayInstanceCustomIndex() : query.CandidateRayInstanceCustomIndex();
}

int rayQueryGetIntersectionInstanceIdEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayInstanceId() : query.CandidateRayInstanceId();
}

uint rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayInstanceShaderBindingTableRecordOffset()
        : query.CandidateRayInstanceShaderBindingTableRecordOffset();
}

int rayQueryGetIntersectionGeometryIndexEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayGeometryIndex() : query.CandidateRayGeometryIndex();
}

int rayQueryGetIntersectionPrimitiveIndexEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayPrimitiveIndex() : query.CandidateRayPrimitiveIndex();
}

float2 rayQueryGetIntersectionBarycentricsEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayBarycentrics() : query.CandidateRayBarycentrics();
}

bool rayQueryGetIntersectionFrontFaceEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayFrontFace() : query.CandidateRayFrontFace();
}

float3 rayQueryGetIntersectionObjectRayOriginEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayObjectRayOrigin() : query.CandidateRayObjectRayOrigin();
}

float3 rayQueryGetIntersectionObjectRayDirectionEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayObjectRayDirection() : query.CandidateRayObjectRayDirection();
}

float4x3 rayQueryGetIntersectionObjectToWorldEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayObjectToWorld() : query.CandidateRayObjectToWorld();
}

float4x3 rayQueryGetIntersectionWorldToObjectEXT(rayQueryEXT query, bool committed)
{
    return committed ? query.CommittedRayWorldToObject() : query.CandidateRayWorldToObject();
}

void rayQueryGetIntersectionTriangleVertexPositionsEXT(rayQueryEXT query, bool committed, out float3 positions[3])
{
    if (committed) positions = query.CommittedGetIntersectionTriangleVertexPositions();
    else positions = query.CandidateGetIntersectionTriangleVertexPositions();
}
