// A debugger is told each value that a variable takes, and that keeps nothing alive that would change the verdict.
// args: -O0 -g
// has: OpString "total"
// has: OpString "pair"
// lacks: ^%\d+ = OpDPdx
// expect 0: f32 8
RWStructuredBuffer<float> results;

struct Pair { float2 low; float high; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float unused = 0;
    unused = ddx(results[0]);
    Pair pair;
    pair.low = results[1];
    pair.low.y = 2;
    pair.high = results[2] == 0 ? 3 : 4;
    float total = 0;
    for (int i = 0; i < 3; i++) total += i;
    if (total > 2) total += pair.low.y;
    results[0] = total + pair.high + pair.low.x;
}
