#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_integer_dot_product : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { int flag; };

void main()
{
    atomicStore(flag, 1, 77, 0, 0); //~ error not one of Vulkan's scopes
    atomicStore(flag, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire); //~ error these memory semantics
    const int own = gl_StorageSemanticsBuffer, both = gl_SemanticsAcquireRelease;
    atomicCompSwap(flag, 1, 2, gl_ScopeDevice, own, both, own, both); //~ error when the values differ
    atomicCompSwap(flag, 1, 2, gl_ScopeDevice, 0, 0, own, gl_SemanticsAcquire); //~ error when the values differ
    atomicCompSwap(flag, 1, 2, gl_ScopeDevice, own, both, gl_StorageSemanticsImage, gl_SemanticsAcquire); //~ error when the values differ
    atomicCompSwap(flag, 1, 2, gl_ScopeDevice, own, both, own, gl_SemanticsAcquire);
    flag = subgroupClusteredAdd(flag, 3u); //~ error a power of two
    flag = dotEXT(flag, 2); //~ error needs vectors
}
