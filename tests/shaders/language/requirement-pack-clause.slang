// A requirement's `where` holds for what meets it.
// expect 0: i32 7
RWStructuredBuffer<int> cells;

interface IGrid { int at<each I>(I indices) where I == int; }
void add(inout int sum, int more) { sum += more; }
struct Diagonal : IGrid
{
    int at<each I>(I indices) where I == int { int sum = 0; expand add(sum, each indices); return sum; }
}
int corner<G : IGrid>(G grid) { return grid.at(3, 4); }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { cells[0] = corner(Diagonal()); }
