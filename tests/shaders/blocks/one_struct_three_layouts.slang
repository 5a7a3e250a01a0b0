// buffer 0: f32 1 0 0 0  2 3 4 0  5 0 0 0  6
// expect 1: f32 1 0 0 0  2 3 4 5 6
// expect 2: f32 1 2 3 4 5 12
struct Item { float a; float3 b; float c[2]; }
ConstantBuffer<Item> source;
RWStructuredBuffer<Item> padded;
RWStructuredBuffer<Item, ScalarDataLayout> packed;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    padded[0] = source;
    Item local = padded[0];
    local.c[1] *= 2;
    packed[0] = local;
}
