// An argument whose type is known needs no dispatch, so a type may wrap another of its own interface.
// lacks: OpSwitch
// buffer 0: i32 5
// expect 0: i32 5 14 23 8 6

interface ISource { int next(); property int first { get; } }
struct Fixed : ISource { int value; int next() { return value; } property int first { get { return value; } } }
struct Doubled : ISource
{
    ISource inner;
    int next() { return 2 * inner.next(); }
    property int first { get { return inner.first + 1; } }
}

int tripled(IFunc<int> source) { return 3 * source(); }
int twice(IFunc<int> source) { return 2 * source(); }
int padded(IFunc<int> source, int by) { let more = () => source() + by; return twice(more); }
int read(ISource source) { return source.next(); }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let seed = results[0];
    results[1] = padded(() => seed, 2);
    ISource two = Doubled(Fixed(seed));
    Doubled four = { two };
    results[2] = read(four) + tripled(() => 1);
    results[3] = padded(() => padded(() => 0, 1), 2);
    ISource source = Doubled(Fixed(seed));
    results[4] = source.first;
}
