// has: OpCapability PhysicalStorageBufferAddresses
// has: MatrixStride 12
// has: ArrayStride 52
struct Bone { float3x4 pose; float weight; }

[shader("vertex")]
float4 place(uniform Bone* bones, uint joint, float4 position) : SV_Position
{
    return float4(mul((bones + joint)->pose, position), bones[joint].weight);
}
