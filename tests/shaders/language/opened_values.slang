// An interface's value tells a generic what its type is, for static members too.
// buffer 0: i32 1
// expect 0: i32 1 40 4 30 3 8 21 12
interface IShape
{
    static const int corners;
    static int scaled(int by);
    int size();
}
struct Triangle : IShape { static const int corners = 3; static int scaled(int by) { return 3 * by; } int size() { return 7; } }
struct Square : IShape { int side; static const int corners = 4; static int scaled(int by) { return 4 * by; } int size() { return side; } }

int tenfold<T : IShape>(T shape) { return T.scaled(10); }
int cornersOf<T : IShape>(T shape) { return T.corners; }
extension<T : IShape> T { int perimeter() { return T.scaled(size()); } }

IShape pick(int kind) { if (kind == 1) return Square(3); return Triangle(); }

groupshared IShape kept;
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    IShape square = pick(results[0]), other = pick(results[0] + 1);
    results[1] = tenfold(square);
    results[2] = square.corners;
    results[3] = tenfold(other);
    results[4] = cornersOf(other);
    kept = Square(8);
    results[5] = kept.size();
    results[6] = other.perimeter();
    Optional<IShape> maybe = Optional<Square>(Square(12));
    results[7] = maybe.value.size();
}
