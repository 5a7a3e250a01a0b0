// Each of these is right with one object behind all its names.
// twice: OpVariable .* Function
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

RayQuery<0> started(uint mask) { RayQuery<0> query; query.TraceRayInline(scene, 0, mask, {}); return query; }
void finish(RayQuery<0> query) { while (query.Proceed()) {} }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var query = started(1);
    for (uint i = 0; i < results[0]; i++)
        for (uint j = 0; j < results[1]; j++)
            for (uint k = 0; k < results[2]; k++)
                while (query.Proceed())
                    if (query.CandidateType() == k) query.CommitNonOpaqueTriangleHit();
    let unchanged = query;
    results[3] = unchanged.CommittedStatus() + query.CommittedStatus();

    var lent = started(2);
    finish(lent);
    finish(lent);
    results[4] = lent.CommittedStatus();
}
