RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

[shader("raygeneration")]
void hit()
{
    let original = HitObject.MakeMiss(0, {});
    var copy = original;
    if (results[0] > 0) copy.SetShaderTableIndex(3);
    results[1] = original.GetShaderTableIndex(); //~ error after a copy of it has changed
}

uint redirected(HitObject hit) { hit.SetShaderTableIndex(1); return hit.GetShaderTableIndex(); }

[shader("raygeneration")]
void argument()
{
    let hit = HitObject.MakeMiss(0, {});
    results[0] = redirected(hit);
    ReorderThread(hit); //~ error after a copy of it has changed
}

[shader("compute")] [numthreads(1, 1, 1)]
void query()
{
    RayQuery<0> query;
    query.TraceRayInline(scene, 0, 255, {});
    let before = query;
    for (uint turn = 0; turn < results[0]; turn++)
    {
        results[turn + 1] = before.CommittedStatus(); //~ error after a copy of it has changed
        query.Proceed();
    }
}
