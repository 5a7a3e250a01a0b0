// args: -profile spirv_1_5 -capability spvGroupNonUniformVote -restrictive-capability-check
RWStructuredBuffer<uint> values;

[shader("compute"), numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    if (WaveActiveAnyTrue(id > 3))
        values[id] = WaveActiveSum(id); //~ error spvGroupNonUniformArithmetic
}
