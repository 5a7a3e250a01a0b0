// expect 0: i32 20 36 44 32
// Under std430 a size ends at the last byte that is used; under std140 it includes the padding.
struct Lamp { float4 colour; float reach; }
struct Room { float width; Lamp lamp; }
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = sizeof(Lamp, Std430DataLayout);
    results[1] = sizeof(Room, Std430DataLayout);
    results[2] = sizeof(float3x3, Std430DataLayout);
    results[3] = sizeof(Lamp, Std140DataLayout);
}
