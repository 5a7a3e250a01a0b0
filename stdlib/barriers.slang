// Barriers. Those `With…Sync` also wait for the other invocations of the workgroup or wave.

[__spirv("OpMemoryBarrier Device AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")] void AllMemoryBarrier();
[__spirv("OpControlBarrier Workgroup Device AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")]
void AllMemoryBarrierWithGroupSync();
[__spirv("OpMemoryBarrier Device AcquireRelease|UniformMemory|ImageMemory")] void DeviceMemoryBarrier();
[__spirv("OpControlBarrier Workgroup Device AcquireRelease|UniformMemory|ImageMemory")] void DeviceMemoryBarrierWithGroupSync();
[__spirv("OpMemoryBarrier Workgroup AcquireRelease|WorkgroupMemory")] void GroupMemoryBarrier();
[__spirv("OpControlBarrier Workgroup Workgroup AcquireRelease|WorkgroupMemory")] void GroupMemoryBarrierWithGroupSync();

[__spirv("OpControlBarrier Subgroup Subgroup AcquireRelease|UniformMemory|WorkgroupMemory|ImageMemory")]
void AllMemoryBarrierWithWaveSync();
void GroupMemoryBarrierWithWaveSync() { AllMemoryBarrierWithWaveSync(); }
void AllMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
void GroupMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }
