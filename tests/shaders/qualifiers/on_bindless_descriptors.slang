// What is said of one descriptor in a bindless array gives it a variable of its own, however it is said.
// once: OpDecorate %\d+ Coherent
// once: OpTypeImage .* Rgba8$
// once: OpTypeImage .* Rg16f$
// once: OpTypeImage .* R32f$
// once: OpTypeImage .* Unknown$
// once: OpMemberDecorate .* ColMajor
// device lacks: mutable
typedef globallycoherent RWStructuredBuffer<uint> Shared;
typedef row_major float2x3 Rows;

struct Job
{
    [format("rgba8")] RWTexture2D<float4>.Handle canvases[2];
    RWTexture2D<float4>.Handle anyFormat;
    Shared.Handle flags;
    RWStructuredBuffer<uint>.Handle counts;
    StructuredBuffer<Rows>.Handle turns;
}
[vk::push_constant] ConstantBuffer<Job> job;
[format("rg16f")] uniform RWTexture2D<float2>.Handle motion;
uniform RWTexture2D<float>.Handle depth;

float deepest([format("r32f")] RWTexture2D<float> image) { return image[uint2(0)]; }

[shader("compute"), numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    job.canvases[job.counts[0]][at] = float4(motion[at], deepest(depth), job.turns[0][1][2]);
    job.anyFormat[at] = 0;
    job.flags[0] = job.counts[1];
    globallycoherent RWStructuredBuffer<uint> other = ResourceDescriptorHeap[at.x];
    other[1] = 2;
}
