// A qualifier on a struct holds for the resources in it, and so for a consume buffer's counter.
// twice: OpDecorate %\d+ Coherent
// once: OpDecorate %\d+ Volatile
// twice: OpLoad .* Volatile|OpStore .* Volatile
struct Inner { RWStructuredBuffer<uint> flags; }
struct Outer { volatile Inner inner[2]; RWStructuredBuffer<uint> plain; }
ParameterBlock<Outer> outer;
globallycoherent ConsumeStructuredBuffer<uint> work;
volatile groupshared uint turn;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    turn = work.Consume();
    outer.plain[0] = outer.inner[1].flags[0] + turn;
}
