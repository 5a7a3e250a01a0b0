StructuredBuffer<float> given;
RWStructuredBuffer<float> results;

typealias Five = CoopVec<float, 5>;

struct Layer { Five values; int count; }
static Layer last;

void append<T : __BuiltinArithmeticType, A : IArray<T>>(inout int end, A values)
{
    for (int i = 0; i < values.getCount(); i++) results[end++] = __convert<float>(values[i]);
}

void computeWithVectors()
{
    let x = Five.load(given);
    int end = 0;
    append<float>(end, fma(x, x, 3 * x) + select(x[1] < 0, Five(0, 6, 0, 0, 0), Five()));
    append<float>(end, clamp(x, Five(0), Five(4.0)));
    append<int>(end, min(CoopVec<int, 5>(x - Five(1) * step(Five(0), x)), CoopVec<int, 5>(2)));
    append<uint>(end, CoopVec<uint, 5>(x * x) % CoopVec<uint, 5>(3, 2, 9, 5, 23));
    append<int>(end, CoopVec<int, 4>(int(x == x), int(-x < x), int(x < x), int(x <= x)));
    append<float>(end, exp2(Five(x[0], -x[1], x[2], log(Five(1))[4], 0)) * Five(1, 1, 1, 1, 0));
    last.values.fill(7);
    last.values[int(x[0])] += 2;
    last.values[2] = last.count;
    append<half>(end, CoopVec<half, 3>(last.values[0], last.values[1], last.values[2]));
}
