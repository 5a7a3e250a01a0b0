// args: -std 2026
// expect 0: i32 2 1 7 3 3
RWStructuredBuffer<int> results;

Tuple<int, int> divide(int a, int b) { return (a / b, a % b); }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    var parts = divide(7, 3);
    results[0] = parts._0;
    results[1] = parts._1;
    var three = makeTuple(3, 2.5, 7);
    three._0_2 = three._2_0;
    results[2] = three._0;
    results[3] = three._2;
    results[4] = countof(three);
}
