// once: BuiltIn GlobalInvocationId
// expect 0: u32 100 0 101 1
RWStructuredBuffer<uint> results;
struct Inner { int2 at : SV_DispatchThreadID; } //~ warning bound twice
struct Outer { Inner inner; }

[shader("compute"), numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, Outer outer) 
{
    outer.inner.at.x += 100;
    results[id.x * 2] = outer.inner.at.x;
    results[id.x * 2 + 1] = id.x;
}
