// One column is a vector in memory, and can still be indexed and copied as a matrix.
// buffer 0: f32 0 0 0 0  1 2 3 4  5 6 0 0  7 8
// expect 1: f32 3 4 8 2 1 2 3 9

struct Block
{
    float first;
    float3x1 column;
    float after;
    float2x1 pairs[2];
}
ConstantBuffer<Block> block;
struct Seen { float4 values; float3x1 copy; float last; }
RWStructuredBuffer<Seen> seen;

[shader("compute"), numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    seen[0].values = float4(block.column[2][0], block.after, block.pairs[1][1][0], block.column[lane + 1][0]);
    seen[0].copy = block.column;
    seen[0].last = 9;
}
