// buffer 0: u32 0 0 7 0 0
// expect 0: u32 4 6 9 5 3
// has: OpConstant .* 260$
// has: OpConstant .* 68$
// lacks: OpConstant .* 8260$
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { uint count; uint sum; uint swapped; uint stored; int highest; };
shared uint total;

void main()
{
    uint id = gl_LocalInvocationIndex;
    if (id == 0) atomicStore(total, 0u, gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    atomicAdd(total, id, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
    barrier();
    sum = atomicLoad(total, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);

    atomicAdd(count, 1, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
    atomicMax(highest, int(id), gl_ScopeDevice, 0, 0);
    atomicCompSwap(swapped, 7, 9, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire, 0, 0);
    atomicStore(stored, 5u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
}
