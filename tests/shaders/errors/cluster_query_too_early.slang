// args: -profile spirv_1_3
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    RayQuery<0> query;
    results[0] = query.CandidateClusterID(); //~ error 1.4
}
