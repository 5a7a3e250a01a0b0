// `scale` sits in the end of the matrix's last row.
// args: -fvk-use-dx-layout
// buffer 0: f32 1 2 3 0  4 5 6 10
// expect 1: f32 60 150 5
cbuffer Constants { row_major float2x3 rows; float scale; }
RWStructuredBuffer<float> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    let sums = mul(rows, float3(scale));
    results[0] = sums.x;
    results[1] = sums.y;
    results[2] = rows[1][1];
}
