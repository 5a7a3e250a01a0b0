// Hit objects and shader execution reordering, from SPV_EXT_shader_invocation_reorder.

extension HitObject
{
    /// Finds the hit without running its closest-hit or miss shader.
    static HitObject TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset,
        uint hitGroupStride, uint missIndex, RayDesc ray, inout P data)
    {
        let hit = HitObject();
        data = spirv_asm
        {
            OpStore variable(RayPayloadKHR : P) $data;
            OpHitObjectTraceRayEXT $hit $scene $flags $instanceMask $hitGroupOffset $hitGroupStride $missIndex
                $ray.Origin $ray.TMin $ray.Direction $ray.TMax variable(RayPayloadKHR : P);
            result : $$P = OpLoad variable(RayPayloadKHR : P)
        };
        return hit;
    }

    static HitObject TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset,
        uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout P data)
    {
        let hit = HitObject();
        data = spirv_asm
        {
            OpStore variable(RayPayloadKHR : P) $data;
            OpHitObjectTraceRayMotionEXT $hit $scene $flags $instanceMask $hitGroupOffset $hitGroupStride $missIndex
                $ray.Origin $ray.TMin $ray.Direction $ray.TMax $time variable(RayPayloadKHR : P);
            result : $$P = OpLoad variable(RayPayloadKHR : P)
        };
        return hit;
    }

    static HitObject MakeNop()
    {
        let hit = HitObject();
        spirv_asm { OpHitObjectRecordEmptyEXT $hit };
        return hit;
    }

    static HitObject MakeMiss(uint flags, uint missIndex, RayDesc ray)
    {
        let hit = HitObject();
        spirv_asm { OpHitObjectRecordMissEXT $hit $flags $missIndex $ray.Origin $ray.TMin $ray.Direction $ray.TMax };
        return hit;
    }

    static HitObject MakeMotionMiss(uint missIndex, RayDesc ray, float time)
    {
        let hit = HitObject();
        spirv_asm { OpHitObjectRecordMissMotionEXT $hit $(0u) $missIndex $ray.Origin $ray.TMin $ray.Direction $ray.TMax $time };
        return hit;
    }

    static HitObject MakeMiss(uint missIndex, RayDesc ray) { return MakeMiss(RAY_FLAG_NONE, missIndex, ray); }

    /// Runs the closest-hit or miss shader.
    static void Invoke<P>(HitObject hit, inout P data)
    {
        data = spirv_asm
        {
            OpStore variable(RayPayloadKHR : P) $data;
            OpHitObjectExecuteShaderEXT $hit variable(RayPayloadKHR : P);
            result : $$P = OpLoad variable(RayPayloadKHR : P)
        };
    }

    static void Invoke<P>(RaytracingAccelerationStructure scene, HitObject hit, inout P data) { Invoke(hit, data); }

    A GetAttributes<A>()
    {
        return spirv_asm
        {
            OpHitObjectGetAttributesEXT $this variable(HitObjectAttributeEXT : A);
            result : $$A = OpLoad variable(HitObjectAttributeEXT : A)
        };
    }

    [__spirv("OpHitObjectIsHitEXT")] bool IsHit();
    [__spirv("OpHitObjectIsMissEXT")] bool IsMiss();
    [__spirv("OpHitObjectIsEmptyEXT")] bool IsNop();
    [__spirv("OpHitObjectGetInstanceIdEXT")] uint GetInstanceIndex();
    [__spirv("OpHitObjectGetInstanceCustomIndexEXT")] uint GetInstanceID();
    [__spirv("OpHitObjectGetGeometryIndexEXT")] uint GetGeometryIndex();
    [__spirv("OpHitObjectGetPrimitiveIndexEXT")] uint GetPrimitiveIndex();
    [__spirv("OpHitObjectGetHitKindEXT")] uint GetHitKind();
    [__spirv("OpHitObjectGetRayFlagsEXT")] uint GetRayFlags();
    [__spirv("OpHitObjectGetRayTMinEXT")] float GetRayTMin();
    [__spirv("OpHitObjectGetRayTMaxEXT")] float GetRayTCurrent();
    [__spirv("OpHitObjectGetCurrentTimeEXT")] float GetCurrentTime();
    [__spirv("OpHitObjectGetWorldRayOriginEXT")] float3 GetWorldRayOrigin();
    [__spirv("OpHitObjectGetWorldRayDirectionEXT")] float3 GetWorldRayDirection();
    [__spirv("OpHitObjectGetObjectRayOriginEXT")] float3 GetObjectRayOrigin();
    [__spirv("OpHitObjectGetObjectRayDirectionEXT")] float3 GetObjectRayDirection();
    [__spirv("OpHitObjectGetShaderRecordBufferHandleEXT")] uint2 GetShaderRecordBufferHandle();
    [__spirv("OpHitObjectGetShaderBindingTableRecordIndexEXT")] uint GetShaderTableIndex();
    [__spirv("OpHitObjectSetShaderBindingTableRecordIndexEXT")] void __setShaderTableIndex(uint index);
    [mutating] void SetShaderTableIndex(uint index) { __setShaderTableIndex(index); this = __changed(this); }
    RayDesc GetRayDesc() { return { GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent() }; }

    float4x3 GetObjectToWorld() { return spirv_asm { result : $$float4x3 = OpHitObjectGetObjectToWorldEXT $this }; }
    float4x3 GetObjectToWorld4x3() { return GetObjectToWorld(); }
    float3x4 GetObjectToWorld3x4() { return transpose(GetObjectToWorld()); }
    float4x3 GetWorldToObject() { return spirv_asm { result : $$float4x3 = OpHitObjectGetWorldToObjectEXT $this }; }
    float4x3 GetWorldToObject4x3() { return GetWorldToObject(); }
    float3x4 GetWorldToObject3x4() { return transpose(GetWorldToObject()); }
}

/// Lets the device regroup invocations by their hit, and then by the low `hintBits` bits of `hint`.
[__spirv("OpReorderThreadWithHitObjectEXT")] void ReorderThread(HitObject hit, uint hint, uint hintBits);
[__spirv("OpReorderThreadWithHitObjectEXT")] void ReorderThread(HitObject hit);
[__spirv("OpReorderThreadWithHintEXT")] void ReorderThread(uint hint, uint hintBits);
void MaybeReorderThread(HitObject hit, uint hint, uint hintBits) { ReorderThread(hit, hint, hintBits); }
void MaybeReorderThread(HitObject hit) { ReorderThread(hit); }
void MaybeReorderThread(uint hint, uint hintBits) { ReorderThread(hint, hintBits); }

void __checkEarlierHitObjects()
{
    __target_switch
    {
    case spvShaderInvocationReorderNV: return;
    default: static_assert(false, "only NVIDIA's hit objects can do this; pass `-capability spvShaderInvocationReorderNV`");
    }
}

// What only SPV_NV_shader_invocation_reorder has.
extension HitObject
{
    /// Records a hit without tracing a ray.
    static HitObject MakeHit<A>(RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
        uint hitKind, uint hitGroupOffset, uint hitGroupStride, RayDesc ray, A attributes)
    {
        __checkEarlierHitObjects();
        let hit = HitObject();
        spirv_asm
        {
            OpStore variable(HitObjectAttributeEXT : A) $attributes;
            OpHitObjectRecordHitNV $hit $scene $instance $primitive $geometry $hitKind $hitGroupOffset $hitGroupStride
                $ray.Origin $ray.TMin $ray.Direction $ray.TMax variable(HitObjectAttributeEXT : A)
        };
        return hit;
    }

    static HitObject MakeHit<A>(uint hitGroup, RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
        uint hitKind, RayDesc ray, A attributes)
    {
        __checkEarlierHitObjects();
        let hit = HitObject();
        spirv_asm
        {
            OpStore variable(HitObjectAttributeEXT : A) $attributes;
            OpHitObjectRecordHitWithIndexNV $hit $scene $instance $primitive $geometry $hitKind $hitGroup
                $ray.Origin $ray.TMin $ray.Direction $ray.TMax variable(HitObjectAttributeEXT : A)
        };
        return hit;
    }

    static HitObject MakeMotionHit<A>(RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
        uint hitKind, uint hitGroupOffset, uint hitGroupStride, RayDesc ray, float time, A attributes)
    {
        __checkEarlierHitObjects();
        let hit = HitObject();
        spirv_asm
        {
            OpStore variable(HitObjectAttributeEXT : A) $attributes;
            OpHitObjectRecordHitMotionNV $hit $scene $instance $primitive $geometry $hitKind $hitGroupOffset $hitGroupStride
                $ray.Origin $ray.TMin $ray.Direction $ray.TMax $time variable(HitObjectAttributeEXT : A)
        };
        return hit;
    }

    static HitObject MakeMotionHit<A>(uint hitGroup, RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
        uint hitKind, RayDesc ray, float time, A attributes)
    {
        __checkEarlierHitObjects();
        let hit = HitObject();
        spirv_asm
        {
            OpStore variable(HitObjectAttributeEXT : A) $attributes;
            OpHitObjectRecordHitWithIndexMotionNV $hit $scene $instance $primitive $geometry $hitKind $hitGroup
                $ray.Origin $ray.TMin $ray.Direction $ray.TMax $time variable(HitObjectAttributeEXT : A)
        };
        return hit;
    }

    [__spirv("OpHitObjectGetClusterIdNV")] int __cluster();
    [__spirv("OpHitObjectIsSphereHitNV")] bool __isSphere();
    [__spirv("OpHitObjectIsLSSHitNV")] bool __isSweptSphere();
    [__spirv("OpHitObjectGetSpherePositionNV")] float3 __center();
    [__spirv("OpHitObjectGetSphereRadiusNV")] float __radius();
    [__spirv("OpHitObjectGetLSSPositionsNV")] __SweptPositions __ends();
    [__spirv("OpHitObjectGetLSSRadiiNV")] __SweptRadii __radii();

    int GetClusterID() { __checkEarlierHitObjects(); return __cluster(); }
    bool IsSphereHit() { __checkEarlierHitObjects(); return __isSphere(); }
    bool IsLssHit() { __checkEarlierHitObjects(); return __isSweptSphere(); }
    float4 GetSpherePositionAndRadius() { __checkEarlierHitObjects(); return float4(__center(), __radius()); }
    /// The two ends of the linear swept sphere that was hit, a row each.
    float2x4 GetLssPositionsAndRadii() { __checkEarlierHitObjects(); return __sweptSphere(__ends(), __radii()); }
}
