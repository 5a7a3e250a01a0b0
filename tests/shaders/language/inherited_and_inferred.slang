// expect 0: i32 3 14 7 5 9 4 0 3 2
RWStructuredBuffer<int> results;
interface IWide { int width(); }
interface ITall { int height(); }
struct Base { int id = 3; }
struct Door : Base, IWide, ITall { int width() { return 2; } int height() { return 7; } }
struct Holder<T> { T held; int spare = 9; }

int area<T : IWide & ITall>(T shape) { return shape.width() * shape.height(); }
int identify(Base base) { return base.id; }
int last<let N : int>(int values[N]) { return values[N - 1]; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Door door = {};
    results[0] = identify(door);
    results[1] = area(door);
    int values[] = { 5, 6, 7 };
    results[2] = last(values);
    Holder<int> holder = { 5 };
    results[3] = holder.held;
    results[4] = holder.spare;
    int padded[3] = { 4 };
    results[5] = padded[0];
    results[6] = padded[2];
    int2 chosen = select(bool2(true, false), int2(3, 1), int2(4, 2));
    results[7] = chosen.x;
    results[8] = chosen.y;
}
