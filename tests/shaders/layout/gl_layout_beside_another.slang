// `-fvk-use-gl-layout` is about byte-address buffers alone, and cancels no other rule.
// args: -fvk-use-scalar-layout -fvk-use-gl-layout
// buffer 0: f32 0 1 2 3
// buffer 1: f32 0 1 2 3
// expect 2: f32 1 2

struct Pair { float first; float2 second; }
StructuredBuffer<Pair> pairs;
ByteAddressBuffer bytes;
RWStructuredBuffer<float2> seen;

[shader("compute"), numthreads(1, 1, 1)]
void main() { seen[0] = float2(pairs[0].second.x, bytes.Load<Pair>(0).second.x); }
