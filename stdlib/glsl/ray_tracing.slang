// Ray-tracing pipelines and hit objects. Where GLSL names a variable by its location, the checker passes the variable.

property uint3 gl_LaunchIDEXT { get { return DispatchRaysIndex(); } }
property uint3 gl_LaunchSizeEXT { get { return DispatchRaysDimensions(); } }
property int __gl_HitInstanceID { get { return int(InstanceIndex()); } }
property int gl_InstanceCustomIndexEXT { get { return int(InstanceID()); } }
property int gl_GeometryIndexEXT { get { return int(GeometryIndex()); } }
property float3 gl_WorldRayOriginEXT { get { return WorldRayOrigin(); } }
property float3 gl_WorldRayDirectionEXT { get { return WorldRayDirection(); } }
property float3 gl_ObjectRayOriginEXT { get { return ObjectRayOrigin(); } }
property float3 gl_ObjectRayDirectionEXT { get { return ObjectRayDirection(); } }
property float gl_RayTminEXT { get { return RayTMin(); } }
property float gl_RayTmaxEXT { get { return RayTCurrent(); } }
property float gl_HitTEXT { get { return RayTCurrent(); } }
property uint gl_IncomingRayFlagsEXT { get { return RayFlags(); } }
property float gl_CurrentRayTimeNV { get { return RayCurrentTime(); } }
property uint gl_HitKindEXT { get { return HitKind(); } }
property float4x3 gl_ObjectToWorldEXT { get { return ObjectToWorld4x3(); } }
property float4x3 gl_WorldToObjectEXT { get { return WorldToObject4x3(); } }
property float3x4 gl_ObjectToWorld3x4EXT { get { return ObjectToWorld3x4(); } }
property float3x4 gl_WorldToObject3x4EXT { get { return WorldToObject3x4(); } }
property uint gl_CullMaskEXT { get { return spirv_asm { result : $$uint = OpLoad builtin(CullMaskKHR : uint) }; } }

property __TrianglePositions gl_HitTriangleVertexPositionsEXT
{
    get { return spirv_asm { result : $$__TrianglePositions = OpLoad builtin(HitTriangleVertexPositionsKHR : __TrianglePositions) }; }
}

static const uint gl_HitKindFrontFacingTriangleEXT = 254;
static const uint gl_HitKindBackFacingTriangleEXT = 255;

[__spirv("OpTraceRayKHR")]
void traceRayEXT<P>(accelerationStructureEXT scene, uint flags, uint mask, uint hitGroupOffset, uint hitGroupStride, uint missIndex,
    float3 origin, float from, float3 direction, float to, __ref P data);
[__spirv("OpTraceRayMotionNV")]
void traceRayMotionNV<P>(accelerationStructureEXT scene, uint flags, uint mask, uint hitGroupOffset, uint hitGroupStride, uint missIndex,
    float3 origin, float from, float3 direction, float to, float time, __ref P data);
[__spirv("OpExecuteCallableKHR")] void executeCallableEXT<P>(uint shaderIndex, __ref P data);
[__spirv("OpReportIntersectionKHR")] bool reportIntersectionEXT(float t, uint hitKind);

// These two statements parse as reads.
property void ignoreIntersectionEXT { get { IgnoreHit(); } }
property void terminateRayEXT { get { AcceptHitAndEndSearch(); } }

typealias hitObjectEXT = HitObject;

[__spirv("OpHitObjectTraceRayEXT")]
void hitObjectTraceRayEXT<P>(hitObjectEXT hit, accelerationStructureEXT scene, uint flags, uint mask, uint hitGroupOffset,
    uint hitGroupStride, uint missIndex, float3 origin, float from, float3 direction, float to, __ref P data);
[__spirv("OpHitObjectRecordMissEXT")]
void hitObjectRecordMissEXT(hitObjectEXT hit, uint flags, uint missIndex, float3 origin, float from, float3 direction, float to);
[__spirv("OpHitObjectRecordEmptyEXT")] void hitObjectRecordEmptyEXT(hitObjectEXT hit);
[__spirv("OpHitObjectExecuteShaderEXT")] void hitObjectExecuteShaderEXT<P>(hitObjectEXT hit, __ref P data);
[__spirv("OpHitObjectGetAttributesEXT")] void hitObjectGetAttributesEXT<A>(hitObjectEXT hit, __ref A attributes);
[__spirv("OpHitObjectSetShaderBindingTableRecordIndexEXT")] void hitObjectSetShaderBindingTableRecordIndexEXT(hitObjectEXT hit, uint index);
[__spirv("OpHitObjectIsEmptyEXT")] bool hitObjectIsEmptyEXT(hitObjectEXT hit);
[__spirv("OpHitObjectIsHitEXT")] bool hitObjectIsHitEXT(hitObjectEXT hit);
[__spirv("OpHitObjectIsMissEXT")] bool hitObjectIsMissEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetRayTMinEXT")] float hitObjectGetRayTMinEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetRayTMaxEXT")] float hitObjectGetRayTMaxEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetGeometryIndexEXT")] int hitObjectGetGeometryIndexEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetInstanceCustomIndexEXT")] int hitObjectGetInstanceCustomIndexEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetInstanceIdEXT")] int hitObjectGetInstanceIdEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetPrimitiveIndexEXT")] int hitObjectGetPrimitiveIndexEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetHitKindEXT")] uint hitObjectGetHitKindEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetRayFlagsEXT")] uint hitObjectGetRayFlagsEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetShaderBindingTableRecordIndexEXT")] uint hitObjectGetShaderBindingTableRecordIndexEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetShaderRecordBufferHandleEXT")] uint2 hitObjectGetShaderRecordBufferHandleEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetObjectRayOriginEXT")] float3 hitObjectGetObjectRayOriginEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetObjectRayDirectionEXT")] float3 hitObjectGetObjectRayDirectionEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetWorldRayOriginEXT")] float3 hitObjectGetWorldRayOriginEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetWorldRayDirectionEXT")] float3 hitObjectGetWorldRayDirectionEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetObjectToWorldEXT")] float4x3 hitObjectGetObjectToWorldEXT(hitObjectEXT hit);
[__spirv("OpHitObjectGetWorldToObjectEXT")] float4x3 hitObjectGetWorldToObjectEXT(hitObjectEXT hit);

[__spirv("OpReorderThreadWithHintEXT")] void reorderThreadEXT(uint hint, uint bits);
[__spirv("OpReorderThreadWithHitObjectEXT")] void reorderThreadEXT(hitObjectEXT hit);
[__spirv("OpReorderThreadWithHitObjectEXT")] void reorderThreadEXT(hitObjectEXT hit, uint hint, uint bits);
