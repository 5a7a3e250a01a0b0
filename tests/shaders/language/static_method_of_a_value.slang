// expect 0: i32 30 40
interface IPolygon { static int corners(int count); }
struct Triangle : IPolygon { static int corners(int count) { return 3 * count; } }
struct Square : IPolygon { static int corners(int count) { return 4 * count; } }
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    IPolygon polygon = Triangle();
    if (id == 1) polygon = Square();
    results[id] = polygon.corners(10);
}
