// What compute, geometry, task and mesh shaders call, and the clocks.

/// How many workgroups were dispatched.
uint3 WorkgroupCount() { return spirv_asm { result : $$uint3 = OpLoad builtin(NumWorkgroups : uint3) }; }

/// Reads shared memory. Only WGSL needs to be told that the whole workgroup gets one value.
T workgroupUniformLoad<T>(T value) { return value; }

extension<T> PointStream<T>
{
    void Append(T vertex) { __setStreamVertex(vertex); spirv_asm { OpEmitVertex }; }
    void RestartStrip() { spirv_asm { OpEndPrimitive }; }
}

extension<T> LineStream<T>
{
    void Append(T vertex) { __setStreamVertex(vertex); spirv_asm { OpEmitVertex }; }
    void RestartStrip() { spirv_asm { OpEndPrimitive }; }
}

extension<T> TriangleStream<T>
{
    void Append(T vertex) { __setStreamVertex(vertex); spirv_asm { OpEmitVertex }; }
    void RestartStrip() { spirv_asm { OpEndPrimitive }; }
}

[__spirv("OpSetMeshOutputsEXT")] void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);

/// Ends a task shader, and starts a grid of mesh workgroups that receive `meshPayload`.
void DispatchMesh<P>(uint groupsX, uint groupsY, uint groupsZ, P meshPayload)
{
    spirv_asm
    {
        OpStore variable(TaskPayloadWorkgroupEXT : P) $meshPayload;
        OpEmitMeshTasksEXT $groupsX $groupsY $groupsZ variable(TaskPayloadWorkgroupEXT : P)
    };
}

/// A counter that the whole device shares, low word first.
[__spirv("OpReadClockKHR Device")] uint2 getRealtimeClock();
uint getRealtimeClockLow() { return getRealtimeClock().x; }
/// A counter that only this wave is sure to share.
[__spirv("OpReadClockKHR Subgroup")] uint64_t clockARB();
[__spirv("OpReadClockKHR Subgroup")] uint2 clock2x32ARB();
