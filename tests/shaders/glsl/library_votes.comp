// expect 0: u32 4 4 4 4 4
#version 460
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_shader_subgroup_rotate : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { uint agreed[]; };

void main()
{
    uint lane = gl_SubGroupInvocationARB;
    bool some = anyInvocation(lane == 2), every = allInvocationsARB(lane == 2), alike = allInvocationsEqual(lane > 9);
    atomicAdd(agreed[0], uint(some && !every && alike));
    atomicAdd(agreed[1], uint(ballotARB(lane != 1) == 13));
    uint first = readFirstInvocationARB(lane + 5);
    atomicAdd(agreed[2], uint(readInvocationARB(lane * 2, 3) == 6 && first == 5));
    atomicAdd(agreed[3], uint(gl_SubGroupLtMaskARB + 1 == gl_SubGroupEqMaskARB && gl_SubGroupSizeARB >= 4));
    uint next = subgroupClusteredRotate(lane, 1, 2);
    atomicAdd(agreed[4], uint((subgroupRotate(lane, 1) == lane + 1 || lane == 3) && next == (lane ^ 1u)));
}
