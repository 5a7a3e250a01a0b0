// buffer 1: i32 3 -3 5
// expect 0: u32 1 1 1 1 1 1 1 1
RWStructuredBuffer<uint> holds;
StructuredBuffer<int> inputs;

enum Size { Small, Large }

T polynomial<T : IArithmetic>(T x) { return x * x - -x; }
T larger<T : IComparable>(T a, T b) { return max(a, b); }
bool ordered<T : IComparable>(T a, T b) { return a < b && a != b && b >= a; }
T masked<T : ILogical>(T a, T mask) { return a & ~mask; }
T highest<T : IRangedValue>() { return T.maxValue; }
Optional<int> positive(int x) { if (x > 0) return x; return none; }
int twice<F : IFunc<int, int>>(F f, int x) { return f(f(x)); }

float total<A : IArray<float>>(A values)
{
    float sum = 0;
    for (int i = 0; i < values.getCount(); i++) sum += values[i];
    return sum;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float x = float(inputs[0]) / 2;
    int n = inputs[1];
    uint k = uint(inputs[2]);
    float values[3] = { x, 2, 3 };
    Conditional<float, true> present = x;
    Conditional<float, false> absent = x;
    holds[0] = polynomial(x) == 3.75 && all(polynomial(int2(n, 2)) == int2(6, 6)) && polynomial(float2x2(x))[1][0] == 3.75;
    holds[1] = all(larger(float2(x, 0), float2(0, x)) == 1.5) && larger(makeTuple(n, 2), makeTuple(n, 5))._1 == 5;
    holds[2] = ordered(n, 2) && !ordered(x, 1.0) && ordered(Size.Small, Size.Large) && masked(k, 4u) == 1;
    holds[3] = highest<int>() == 0x7fffffff && highest<uint16_t>() == 0xffff && float.minValue < -3e38 && int64_t.minValue < 0;
    holds[4] = total(values) == 6.5 && total(float3(x)) == 4.5 && values.getCount() == 3 && makeArrayFromElement<int, 3>(n)[2] == -3;
    holds[5] = positive(n) == none && positive(-n) != none && positive(-n).value == 3 && Optional<float>(positive(-n)).value == 3;
    holds[6] = present.get().value == 1.5 && !absent.get().hasValue && concat(makeTuple(n), makeTuple(k, x))._2 == 1.5;
    holds[7] = twice((int value) => value * n, 2) == 18;
}
