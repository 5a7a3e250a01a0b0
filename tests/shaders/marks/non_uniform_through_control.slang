// The mark reaches a descriptor through a loop, a branch, a result, an `out` parameter, a static and an array.
// Each way leads to its own kind of descriptor, so each capability shows one.
// once: OpCapability SampledImageArrayNonUniformIndexing
// once: OpCapability StorageBufferArrayNonUniformIndexing
// once: OpCapability UniformBufferArrayNonUniformIndexing
// once: OpCapability StorageImageArrayNonUniformIndexing
// once: OpCapability UniformTexelBufferArrayNonUniformIndexing
// once: OpCapability StorageTexelBufferArrayNonUniformIndexing
struct Tint { float4 colour; }
Texture2D maps[4];
StructuredBuffer<float4> lists[4];
ConstantBuffer<Tint> tints[4];
RWTexture2D<float4> targets[4];
Buffer<float4> texels[4];
RWBuffer<float4> written[4];
static uint remembered;

[noinline] uint slotOf(uint id) { if (id > 2) return 0; return NonUniformResourceIndex(id); }
[noinline] void choose(uint id, out uint slot) { slot = NonUniformResourceIndex(id); }
[noinline] void remember(uint id) { remembered = NonUniformResourceIndex(id); }
[noinline] float4 fetch(uint slot) { return texels[slot][0]; }

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    float4 sum = 0;
    uint carried = 0;
    for (uint turn = 0; turn < id; turn++)
    {
        sum += maps[carried].Load(0);
        carried = NonUniformResourceIndex(turn + id) & 3;
    }
    sum += lists[slotOf(id)][0];
    uint chosen;
    choose(id, chosen);
    sum += tints[chosen].colour + fetch(NonUniformResourceIndex(id) ^ 1);
    remember(id);
    targets[remembered][uint2(0)] = sum;
    uint table[4] = {};
    table[id] = NonUniformResourceIndex(id);
    written[table[id ^ 1]][0] = sum;
}
