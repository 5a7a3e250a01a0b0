// A generic's argument may be a type that has no values, and a constraint may speak of a type that holds a parameter.
// buffer 0: i32 0
// expect 0: i32 1 2 7

extension<S, T : IHolds<S, 1>> T { int tag() { return 2; } }
interface IHolds<S, let N : int> {}
struct Unknown : IHolds<int, 1> {}
struct Label<T> {}
extension Label<vector<Unknown, 0>> { static int tag() { return 1; } }

struct Cells<T : ITexelElement> { T cell; }
extension<T> Cells<vector<T, 1>> where vector<T, 1> : ITexelElement { [mutating] void put(T value) { cell = value; } }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = Label<vector<Unknown, 0>>.tag();
    results[1] = Unknown().tag();
    Cells<vector<int, 1>> cells;
    cells.put(7);
    results[2] = cells.cell.x;
}
