// Direct3D gives a register to each column, or each row, and packs a matrix that takes only one as it packs a vector.
// args: -fvk-use-dx-layout
// buffer 0: f32 1 0 0 0  2 0 0 0  3 4 5 6  7 8 9 0  10 0 0 0  11 0 0 0  12 0 0 0  13 14
// expect 1: f32 1 2 3 4  2 6 9 14  10 11 12 13

struct Filter
{
    float1x3 weights;
    float bias;
    float2x1 column;
    row_major float1x3 row;
    float1x2 pairs[2];
    float last;
}
ConstantBuffer<Filter> filter;
RWStructuredBuffer<float4> seen;

[shader("compute"), numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    seen[0] = float4(filter.weights[0], filter.bias);
    seen[1] = float4(filter.weights[0][lane + 1], filter.column[1][0], filter.row[0][2], filter.last);
    float1x2 pairs[2] = filter.pairs;
    seen[2] = float4(pairs[lane][0], pairs[lane + 1][0]);
}
