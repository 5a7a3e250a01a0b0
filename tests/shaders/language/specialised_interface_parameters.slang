// A parameter that is specialised holds that type, whatever id is in it.
// args: -entry main -specialize One -specialize Two
// lacks: OpSwitch
// buffer 0: i32 0
// expect 0: i32 12

interface IDigit { int get(); }
struct One : IDigit { int get() { return 1; } }
struct Two : IDigit { int get() { return 2; } }
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform IDigit tens, uniform IDigit ones) { results[0] = 10 * tens.get() + ones.get(); }
