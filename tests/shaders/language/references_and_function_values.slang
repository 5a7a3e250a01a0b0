// expect 0: i32 5 6 12 4 15 6 2 3 16
RWStructuredBuffer<int> results;

Ref<int> slot<let N : int>(int index)
{
    static int table[N];
    return table[index];
}
void bump(Ref<int> place) { place++; }

int apply(functype(int) -> int f, int x) { return f(x); }
int times<let K : int>(int x) { return K * x; }
struct Adder { int amount; int add(int x) { return x + amount; } }

int stage()
{
    __stage_switch
    {
    case fragment: return int(ddx(1.0));
    case compute: return 2;
    default: return 3;
    }
}

__ignored_block { anything { at all } }
__transparent_block { typedef int Whole }

interface ISized { static int cells(); }
extension<let R : int, let C : int, let L : int> matrix<float, R, C, L> : ISized { static int cells() { return R * C; } }
int cellsOf<T : ISized>(T value) { return T.cells(); }

[numthreads(1, 1, 1)]
void main()
{
    slot<2>(1) = 5;
    slot<3>(1) = 5;
    bump(slot<3>(1));
    results[0] = slot<2>(1);
    results[1] = slot<3>(1);
    results[2] = apply(times<3>, 4);
    let twice = times<2>;
    results[3] = twice(2);
    Adder adder = { 10 };
    results[4] = apply(adder.add, 5);
    $for (i in Range(1, 4)) { results[5] += i; }
    results[6] = stage();
    Whole three = 3;
    results[7] = three;
    results[8] = cellsOf(float4x4(0));
}
