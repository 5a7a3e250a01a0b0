// args: -conformance Wide:IShape
[anyValueSize(8)] interface IShape { int area(); }
struct Wide : IShape { int3 sides; int area() { return sides.x; } } //~ error takes 12 bytes, but the `[anyValueSize]` of `IShape` is 8
RWStructuredBuffer<IShape> shapes;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { shapes[0] = shapes[1]; }
