// Ray tracing pipelines.

struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; }
struct BuiltInTriangleIntersectionAttributes { float2 barycentrics; }

typealias RAY_FLAG = uint;
static const RAY_FLAG RAY_FLAG_NONE = 0x0;
static const RAY_FLAG RAY_FLAG_FORCE_OPAQUE = 0x1;
static const RAY_FLAG RAY_FLAG_FORCE_NON_OPAQUE = 0x2;
static const RAY_FLAG RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4;
static const RAY_FLAG RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8;
static const RAY_FLAG RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const RAY_FLAG RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const RAY_FLAG RAY_FLAG_CULL_OPAQUE = 0x40;
static const RAY_FLAG RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const RAY_FLAG RAY_FLAG_SKIP_TRIANGLES = 0x100;
static const RAY_FLAG RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const RAY_FLAG RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 254;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 255;

void TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride,
    uint missIndex, RayDesc ray, inout P data)
{
    data = spirv_asm
    {
        OpStore variable(RayPayloadKHR : P) $data;
        OpTraceRayKHR $scene $flags $instanceMask $hitGroupOffset $hitGroupStride $missIndex
            $ray.Origin $ray.TMin $ray.Direction $ray.TMax variable(RayPayloadKHR : P);
        result : $$P = OpLoad variable(RayPayloadKHR : P)
    };
}

void TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride,
    uint missIndex, RayDesc ray, float time, inout P data)
{
    data = spirv_asm
    {
        OpStore variable(RayPayloadKHR : P) $data;
        OpTraceRayMotionNV $scene $flags $instanceMask $hitGroupOffset $hitGroupStride $missIndex
            $ray.Origin $ray.TMin $ray.Direction $ray.TMax $time variable(RayPayloadKHR : P);
        result : $$P = OpLoad variable(RayPayloadKHR : P)
    };
}

void CallShader<P>(uint shaderIndex, inout P data)
{
    data = spirv_asm
    {
        OpStore variable(CallableDataKHR : P) $data;
        OpExecuteCallableKHR $shaderIndex variable(CallableDataKHR : P);
        result : $$P = OpLoad variable(CallableDataKHR : P)
    };
}

/// Offers a hit from an intersection shader, and says whether it was accepted.
bool ReportHit<A>(float t, uint hitKind, A attributes)
{
    return spirv_asm
    {
        OpStore variable(HitAttributeKHR : A) $attributes;
        result : $$bool = OpReportIntersectionKHR $t $hitKind
    };
}

/// The same, with the attributes one by one.
bool ReportHitOptix<each T : __BuiltinIntegerType>(float t, uint hitKind, expand each T attributes)
{
    return ReportHit(t, hitKind, makeTuple(expand each attributes));
}

[__spirv("OpIgnoreIntersectionKHR")] void IgnoreHit();
[__spirv("OpTerminateRayKHR")] void AcceptHitAndEndSearch();

uint3 DispatchRaysIndex() { return spirv_asm { result : $$uint3 = OpLoad builtin(LaunchIdKHR : uint3) }; }
uint3 DispatchRaysDimensions() { return spirv_asm { result : $$uint3 = OpLoad builtin(LaunchSizeKHR : uint3) }; }
float3 WorldRayOrigin() { return spirv_asm { result : $$float3 = OpLoad builtin(WorldRayOriginKHR : float3) }; }
float3 WorldRayDirection() { return spirv_asm { result : $$float3 = OpLoad builtin(WorldRayDirectionKHR : float3) }; }
float3 ObjectRayOrigin() { return spirv_asm { result : $$float3 = OpLoad builtin(ObjectRayOriginKHR : float3) }; }
float3 ObjectRayDirection() { return spirv_asm { result : $$float3 = OpLoad builtin(ObjectRayDirectionKHR : float3) }; }
float RayTMin() { return spirv_asm { result : $$float = OpLoad builtin(RayTminKHR : float) }; }
float RayTCurrent() { return spirv_asm { result : $$float = OpLoad builtin(RayTmaxKHR : float) }; }
float RayCurrentTime() { return spirv_asm { result : $$float = OpLoad builtin(CurrentRayTimeNV : float) }; }
uint RayFlags() { return spirv_asm { result : $$uint = OpLoad builtin(IncomingRayFlagsKHR : uint) }; }
uint InstanceIndex() { return spirv_asm { result : $$uint = OpLoad builtin(InstanceId : uint) }; }
/// The custom index that the host gave the instance.
uint InstanceID() { return spirv_asm { result : $$uint = OpLoad builtin(InstanceCustomIndexKHR : uint) }; }
uint GeometryIndex() { return spirv_asm { result : $$uint = OpLoad builtin(RayGeometryIndexKHR : uint) }; }
uint PrimitiveIndex() { return spirv_asm { result : $$uint = OpLoad builtin(PrimitiveId : uint) }; }
uint HitKind() { return spirv_asm { result : $$uint = OpLoad builtin(HitKindKHR : uint) }; }
int GetClusterID() { return spirv_asm { result : $$int = OpLoad builtin(ClusterIDNV : int) }; }
bool IsSphereHit() { return spirv_asm { result : $$bool = OpLoad builtin(HitIsSphereNV : bool) }; }
bool IsLssHit() { return spirv_asm { result : $$bool = OpLoad builtin(HitIsLSSNV : bool) }; }

float4x3 ObjectToWorld4x3() { return spirv_asm { result : $$float4x3 = OpLoad builtin(ObjectToWorldKHR : float4x3) }; }
float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
float3x4 ObjectToWorld() { return ObjectToWorld3x4(); }
float4x3 WorldToObject4x3() { return spirv_asm { result : $$float4x3 = OpLoad builtin(WorldToObjectKHR : float4x3) }; }
float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
float3x4 WorldToObject() { return WorldToObject3x4(); }

typealias __TrianglePositions = float3[3];
typealias __SweptPositions = float3[2];
typealias __SweptRadii = float[2];

/// A corner of the triangle that was hit, in object space.
float3 HitTriangleVertexPosition(uint index)
{
    let positions = spirv_asm { result : $$__TrianglePositions = OpLoad builtin(HitTriangleVertexPositionsKHR : __TrianglePositions) };
    return positions[index];
}

float4 GetSpherePositionAndRadius()
{
    let position = spirv_asm { result : $$float3 = OpLoad builtin(HitSpherePositionNV : float3) };
    let radius = spirv_asm { result : $$float = OpLoad builtin(HitSphereRadiusNV : float) };
    return float4(position, radius);
}

/// The two ends of the linear swept sphere that was hit, a row each.
float2x4 GetLssPositionsAndRadii()
{
    let positions = spirv_asm { result : $$__SweptPositions = OpLoad builtin(HitLSSPositionsNV : __SweptPositions) };
    let radii = spirv_asm { result : $$__SweptRadii = OpLoad builtin(HitLSSRadiiNV : __SweptRadii) };
    return __sweptSphere(positions, radii);
}

float2x4 __sweptSphere(__SweptPositions positions, __SweptRadii radii)
{
    return float2x4(float4(positions[0], radii[0]), float4(positions[1], radii[1]));
}
