// device lacks: subgroup_partitioned
// has: OpGroupNonUniformFAdd .* PartitionedReduce
// has: OpGroupNonUniformSMin .* PartitionedInclusiveScan
// has: OpGroupNonUniformLogicalXor .* PartitionedExclusiveScan
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { float sum; int lowest; bool odd; };

void main()
{
    uvec4 part = subgroupPartitionNV(gl_LocalInvocationID.xy / 2);
    sum = subgroupPartitionedAddNV(sum, part);
    lowest = subgroupPartitionedInclusiveMinNV(lowest, part);
    odd = subgroupPartitionedExclusiveXorNV(odd, part);
}
