// As in slangc, the check doesn't look behind an interface.
// args: -profile spirv_1_5 -restrictive-capability-check

interface ISum { uint of(uint value); }
struct Wide : ISum { uint of(uint value) { return WaveActiveSum(value); } }
uint total<S : ISum>(S sum) { return sum.of(1); }
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = total(Wide());
    results[1] = WaveActiveBallot(true).x; //~ error spvGroupNonUniformBallot
}
