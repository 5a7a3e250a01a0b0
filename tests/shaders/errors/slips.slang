// What is well formed, and rarely meant.

RWStructuredBuffer<int> cells;
struct Range { float low; float high; }
[NoDiscard] int claim() { return 1; }
row_major float4 tint; //~ warning has no effect on a `float4`
typedef row_major float4 Tint; //~ error has no effect on a `float4`
#pragma unroll_everything //~ warning has no effect

float spread(int count)
{
    Range range;
    range.low = 0;
    float last;
    float sum;
    for (int i = 0; i < count; i++)
    {
        if (i > 0) range.low += last;
        sum += i; //~ warning `sum` is read before it is written
        last = i;
    }
    return range.high - range.low; //~ warning `range` is read before it is written
}

[allow("lossy-conversion")]
int whole(float value) { return value; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    int count = 0;
    if (count = 1) {} //~ error this condition is an assignment
    if ((count = 2)) {}
    if (count > 1); //~ warning this `;` is the whole branch
    count == 3; //~ warning nothing uses the result
    out int spare = 0; //~ error doesn't apply to a local variable
    [unroll] count++; //~ error doesn't apply to this statement
    count = count << 1.5; //~ error doesn't apply to `int` and `float`
    cells[count > 0] = cells[true]; //~ error its index must be an integer
    claim(); //~ error `[NoDiscard]`
    float4 three = float4(float2(1, 2), 3); //~ warning these give 3
    half great = 1e9h; //~ warning so it is infinite
}
