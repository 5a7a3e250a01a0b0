// A value tells its associated types, and so whose static members and constructors are meant.
// buffer 0: i32 0 1
// expect 0: i32 0 1  10 1 4 1 3   700 2 8 0 5

interface ICodec<T> { static int encode(T value); static const int words; }
interface IMaker { __init(int seed); int seed(); }
interface IKind
{
    associatedtype Data;
    associatedtype Codec : ICodec<Data>;
    associatedtype Maker : IMaker;
    Data make(int from);
    Optional<This> larger();
    int size();
}

struct Tens : ICodec<int> { static int encode(int value) { return 10 * value; } static const int words = 1; }
struct Sums : ICodec<int2> { static int encode(int2 value) { return 100 * (value.x + value.y); } static const int words = 2; }
struct Same : IMaker { int value; __init(int seed) { value = seed; } int seed() { return value; } }
struct Twice : IMaker { int value; __init(int seed) { value = 2 * seed; } int seed() { return value; } }

struct Small : IKind
{
    int own;
    typealias Data = int; typealias Codec = Tens; typealias Maker = Same;
    int make(int from) { return from; }
    Optional<Small> larger() { return Small(own + 1); }
    int size() { return own; }
}

struct Large : IKind
{
    typealias Data = int2; typealias Codec = Sums; typealias Maker = Twice;
    int2 make(int from) { return int2(from, 6); }
    Optional<Large> larger() { return none; }
    int size() { return 5; }
}

IKind choose(int which) { if (which == 0) return Small(2); return Large(); }
int encoded<K : IKind>(K kind, K.Data data) { return K.Codec.encode(data); }
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    let kind = choose(results[thread]);
    let at = 2 + 5 * thread;
    kind.Data data = kind.make(1);
    results[at] = (kind.Codec.encode(data) + encoded(kind, data)) / 2;
    results[at + 1] = kind.Codec.words;
    results[at + 2] = kind.Maker(4).seed();
    let larger = kind.larger();
    results[at + 3] = int(larger.hasValue);
    results[at + 4] = larger.hasValue ? larger.value.size() : kind.size();
}
