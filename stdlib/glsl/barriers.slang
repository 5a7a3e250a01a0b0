// Barriers. Only `barrier`, `subgroupBarrier` and `controlBarrier` wait for other invocations.

[__spirv("OpControlBarrier Workgroup Workgroup AcquireRelease|WorkgroupMemory")] void barrier();
[__spirv("OpMemoryBarrier Workgroup AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")] void groupMemoryBarrier();
[__spirv("OpControlBarrier Subgroup Subgroup AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")] void subgroupBarrier();

[__spirv("OpMemoryBarrier Device AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")] void memoryBarrier();
[__spirv("OpMemoryBarrier Device AcquireRelease|UniformMemory")] void memoryBarrierBuffer();
[__spirv("OpMemoryBarrier Device AcquireRelease|WorkgroupMemory")] void memoryBarrierShared();
[__spirv("OpMemoryBarrier Device AcquireRelease|ImageMemory")] void memoryBarrierImage();

[__spirv("OpMemoryBarrier Subgroup AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")] void subgroupMemoryBarrier();
[__spirv("OpMemoryBarrier Subgroup AcquireRelease|UniformMemory")] void subgroupMemoryBarrierBuffer();
[__spirv("OpMemoryBarrier Subgroup AcquireRelease|WorkgroupMemory")] void subgroupMemoryBarrierShared();
[__spirv("OpMemoryBarrier Subgroup AcquireRelease|ImageMemory")] void subgroupMemoryBarrierImage();

[__spirv("OpControlBarrier")] void __controlBarrier(uint execution, uint memory, uint semantics);
[__spirv("OpMemoryBarrier")] void __memoryBarrier(uint memory, uint semantics);

void controlBarrier(int execution, int memory, int storage, int semantics)
{
    __controlBarrier(uint(execution), __scope(memory), __order(storage, semantics));
}
void memoryBarrier(int memory, int storage, int semantics) { __memoryBarrier(__scope(memory), __order(storage, semantics)); }
