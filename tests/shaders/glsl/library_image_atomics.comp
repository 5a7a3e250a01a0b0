// has: OpAtomicFAddEXT
// has: Int64ImageEXT
// has: OpAtomicLoad
// has: OpConstant .* 2050$
// has: OpConstant .* 2056$
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(binding = 0, r32i) uniform iimage2D counts;
layout(binding = 1, r64ui) uniform u64image2D depths;
layout(binding = 2, r32f) uniform image3D weights;
layout(binding = 3, r32ui) uniform uimage2DMS samples;

void main()
{
    ivec3 p = ivec3(gl_GlobalInvocationID);
    int count = imageAtomicLoad(counts, p.xy, gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsAcquire);
    imageAtomicCompSwap(counts, p.xy, count, 1, gl_ScopeWorkgroup, gl_StorageSemanticsImage, gl_SemanticsAcquireRelease,
        gl_StorageSemanticsImage, gl_SemanticsAcquire);
    imageAtomicMax(depths, p.xy, imageLoad(depths, p.yx).x);
    imageAtomicAdd(weights, p, 0.5);
    imageAtomicStore(samples, p.xy, 2, 7, gl_ScopeDevice, 0, 0);
}
