// args: -capability vk_mem_model
// expect 0: u32 5 5
// has: OpConstant .* 8260$
// has: OpConstant .* 16450$
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint flag; uint seen; };

void main()
{
    atomicStore(flag, 5u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    seen = atomicLoad(flag, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsMakeVisible);
}
