// Barriers. Only `barrier` and `subgroupBarrier` wait for other invocations.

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
