// A stored value is 8 unused bytes, the id in 8 more, and the held type's bytes under the scalar rule.
// args: -conformance Mixed:IWeight=7 -conformance Pair:IWeight=2 -conformance Nothing:IWeight
// buffer 0: u32 0
// buffer 1: u32 0 0 2 0  30 4 0 0 0 0 0 0   0 0 7 0  0x00050003 0 6 0 1 2 3 4   0 0 0 0  9 9 9 9 9 9 9 9   0 0 1 0  11 0 0 0 0 0 0 0
// expect 0: u32 34 365132 1000 22 48 1 0 4 12 1000
// expect 1: u32 0 0 2 0  31 4 0 0 0 0 0 0   0 0 7 0  0x00050003 0 6 0 1 2 3 4   0 0 7 0  0x00020001 0 3 0 4 6 5 7

interface IWeight { uint weight(); [mutating] void grow(); }

struct Pair : IWeight
{
    uint tens, ones;
    uint weight() { return tens + ones; }
    [mutating] void grow() { tens++; }
}

struct Mixed : IWeight
{
    uint16_t low, high;
    uint64_t wide;
    column_major uint2x2 cells;
    uint weight() { return low * 100000 + uint(wide) * 10000 + high * 1000 + cells[0][0] * 100 + cells[0][1] * 10 + cells[1][0]; }
    [mutating] void grow() {}
}

struct Nothing : IWeight { uint weight() { return 1000; } [mutating] void grow() {} }

// It takes the next free id.
export struct Twice : IWeight { uint part; uint weight() { return 2 * part; } [mutating] void grow() {} }

RWStructuredBuffer<uint> results;
RWStructuredBuffer<IWeight> weights;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 4; i++) results[i] = weights[i].weight();
    uint count, stride;
    weights.GetDimensions(count, stride);
    results[4] = stride;
    results[5] = uint(weights[0] is Pair);
    results[6] = uint(weights[1] is Pair);
    results[7] = (weights[0] as Pair).value.ones;
    results[8] = createDynamicObject<IWeight>(results[5] + 1, uint2(5, 7)).weight();
    results[9] = createDynamicObject<IWeight>(results[6]).weight();
    weights[0].grow();
    weights[2] = Mixed(1, 2, 3, uint2x2(4, 5, 6, 7));
}
