// buffer 1: i32 3 0
// expect 0: i32 6 -1 9 -1 1 0
RWStructuredBuffer<int> results;
StructuredBuffer<int> given;
interface IShape { int area(); }
struct Square : IShape { int side; int area() { return side * side; } }
struct Dot : IShape { int area() { return 0; } }

Optional<int> doubled(int x) { if (x == 0) return none; return 2 * x; }
IShape shape(int side)
{
    Square square = { side };
    Dot dot;
    if (side > 0) return square;
    return dot;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 2; i++)
    {
        if (let found = doubled(given[i])) results[i] = found; else results[i] = -1;
        if (let square = shape(given[i]) as Square) results[2 + i] = square.area(); else results[2 + i] = -1;
        results[4 + i] = int(shape(given[i]) is Square);
    }
}
