// The payload is as large as `[anyValueSize]` says, in a uniform block too, and may hold another interface's value.
// args: -conformance Scaled:IOuter=3 -conformance Plain:IOuter=1 -conformance Number:IInner=5 -conformance Negative:IInner=6
// buffer 0: i32 0
// buffer 1: i32 100 0 0 0   0 0 3 0   2  0 0 6 0 21  0 0   7
// expect 0: i32 65 56

interface IInner { int get(); }
struct Number : IInner { int value; int get() { return value; } }
struct Negative : IInner { int value; int get() { return -value; } }

[anyValueSize(32)] interface IOuter { int get(); }
struct Plain : IOuter { int get() { return 0; } }
struct Scaled : IOuter { int factor; IInner inner; int get() { return factor * inner.get(); } }

struct Scene { int before; IOuter outer; int after; }
RWStructuredBuffer<int> results;
ConstantBuffer<Scene> scene;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = scene.before + scene.outer.get() + scene.after; results[1] = sizeof(Scene); }
