// args: -conformance Drawn:IShape
interface IShape { int area(); }
struct Drawn : IShape { Texture2D picture; int area() { return 1; } } //~ error is a descriptor, not data
RWStructuredBuffer<IShape> shapes;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { shapes[0] = shapes[1]; }
