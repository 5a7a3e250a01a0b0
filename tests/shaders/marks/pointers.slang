// args: -capability vk_mem_model
// once: OpLoad .* Aligned 32$
// once: OpStore .* Aligned 16$
// once: OpLoad .* Aligned\|MakePointerVisible\|NonPrivatePointer 8 %
// once: OpStore .* Aligned\|MakePointerAvailable\|NonPrivatePointer 4 %
// once: OpCapability VulkanMemoryModelDeviceScope
// twice: OpDecorate %\d+ Aliased$
// twice: OpDecorate %\d+ AliasedPointer$
struct Pair { float4 first; float4 second; }

[noinline] void copy(uint* from, uint* into) { storeCoherent<4, MemoryScope.Device>(into, loadCoherent<8, MemoryScope.Workgroup>(from)); }
[noinline] uint* last(uint* both[2]) { return both[1]; }
[noinline] void advance(inout uint* pointer) { pointer += 2; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform Pair* pairs, uniform float4* sums, uniform uint* words)
{
    storeAligned<16>(sums, loadAligned<32>(pairs).second);
    var cursor = words;
    advance(cursor);
    copy(words, last({ words, cursor }));
}
