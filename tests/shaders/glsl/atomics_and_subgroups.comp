// buffer 0: u32 0 0 12 7 0 0
// expect 0: u32 4 3 15 9 6 4
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { uint count; int highest; uint bits; uint swapped; uint sum; uint agreed; };
shared uint total;

void main()
{
    uint id = gl_LocalInvocationIndex;
    if (id == 0) total = 0;
    barrier();
    atomicAdd(count, 1);
    atomicMax(highest, int(id));
    atomicOr(bits, id);
    atomicCompSwap(swapped, 7, 9);
    uint partial = subgroupAdd(id);
    if (subgroupElect()) atomicAdd(total, partial);
    memoryBarrierShared();
    barrier();
    sum = total;

    uint lane = gl_SubgroupInvocationID;
    bool holds = subgroupBallotExclusiveBitCount(subgroupBallot(true)) == subgroupExclusiveAdd(1u);
    holds = subgroupAnd(holds) && subgroupShuffleXor(lane, 1) == subgroupQuadSwapHorizontal(lane);
    atomicAdd(agreed, uint(subgroupClusteredOr(lane, 2) == (lane | 1u) && holds));
}
