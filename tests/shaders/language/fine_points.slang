// expect 0: i32 6 2 9 5 64 8 8 3 6363201 20 2 1 4 6 101
static const int π = 3;
struct Padded { float3 a; float b; float c[2]; float d; }
struct Aligned<T> { uint8_t bytes[alignof(T)]; }
[Flags] enum Bits : uint8_t { High = 0x80, Wrapped }

interface IRead<T> { T read(T like); }
struct Both : IRead<int>, IRead<float> { int read(int like) { return 1; } float read(float like) { return 2; } }
U readAs<U, T : IRead<U>>(T source, U like) { return source.read(like); }

interface IBox { associatedtype Item; Item item(); }
interface IStore { associatedtype Box : IBox where Box.Item == int; Box box(); }
struct Crate : IBox { typealias Item = int; int item() { return 5; } }
struct Shed : IStore { typealias Box = Crate; Crate box() { return {}; } }
int first<T : IStore>(T store) { return store.box().item(); }

int count<let n : int>(int values[2 * n + 2]) { return values.getCount(); }
int relay<let n : int>(int values[(n + 1) * 2]) { return count<n>(values); }

[OverloadRank(1)] int ranked(int a, float b) { return 20; }
int ranked(float a, int b) { return 10; }

int bump(inout int x) { x = 5; return 1; }
int square(int x) { return x * x; }
int apply(functype(int) -> int f, int x) { return f(x); }
[ForceInline] int width(half value) { return 2; }
int twice(constexpr int x) { return 2 * x; }

RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int x = 1;
    x += bump(x);
    results[0] = x;
    int3 filled = { 2 };
    results[1] = filled.z;
    results[2] = apply(square, 3);
    results[3] = first(Shed());
    results[4] = sizeof(Padded, Std140DataLayout);
    results[5] = sizeof(Optional<int>);
    results[6] = sizeof(Aligned<double>);
    results[7] = π;
    results[8] = getStringHash("ab");
    results[9] = ranked(1, 1);
    results[10] = int(readAs(Both(), 1.0));
    results[11] = int(Bits.Wrapped);
    results[12] = relay<1>({ 1, 2, 3, 4 });
    for (int i = 0; i < 3; i++) results[13] += twice(i);
    static_assert(width(1.0h) == 2 && __isInt<uint>() && !__isFloat<int>(), "settled by inlining");
#line 100

    results[14] = __LINE__;
}
