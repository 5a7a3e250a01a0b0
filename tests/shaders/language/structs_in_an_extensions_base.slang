// Followed as bases, the structs would take as many steps as they have orders. The interface beside them still counts.
// expect 0: i32 4
interface IStart {}
interface IMore {}
struct Start : IStart {}
struct A {} extension<T : IStart> T : IMore & A {}
struct B {} extension<T : IStart> T : IMore & B {}
struct C {} extension<T : IStart> T : IMore & C {}
struct D {} extension<T : IStart> T : IMore & D {}
struct E {} extension<T : IStart> T : IMore & E {}
struct F {} extension<T : IStart> T : IMore & F {}
struct G {} extension<T : IStart> T : IMore & G {}
struct H {} extension<T : IStart> T : IMore & H {}
struct I {} extension<T : IStart> T : IMore & I {}
struct J {} extension<T : IStart> T : IMore & J {}
struct K {} extension<T : IStart> T : IMore & K {}
struct L {} extension<T : IStart> T : IMore & L {}
struct M {} extension<T : IStart> T : IMore & M {}
struct N {} extension<T : IStart> T : IMore & N {}

RWStructuredBuffer<int> cells;
int count<T : IMore>(T value) { return 4; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main() { cells[0] = count(Start()); }
