// What is never reached still needs a valid module.
// expect 0: i32 1
struct Histogram<let BINS : int> { int total; int bins[BINS]; float wholes[BINS]; }
[vk::binding(0)] RWStructuredBuffer<Histogram<0>> counts;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int bin = counts[1].total - 1;
    if (bin >= 0)
    {
        InterlockedCompareExchange(counts[0].bins[bin], 0, 1, counts[2].total);
        counts[3].total = int(modf(float(bin), counts[0].wholes[bin]));
    }
    InterlockedAdd(counts[0].total, 1);
}
