struct Crowd
{
    [vk::offset(32)] float4 centre;
    [vk::offset(0)] float4 offsets[];
}
GLSLShaderStorageBuffer<Crowd> crowd; //~ error overlaps `centre`

[shader("vertex")]
float4 main() : SV_Position { return crowd.centre + crowd.offsets[2]; }
