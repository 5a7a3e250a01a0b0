// expect 0: f32 1 3 2 4  1 2 3 4  1 3 2 4
RWStructuredBuffer<float4> results;
struct Rows { row_major float2x2 cells; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    let cells = float2x2(1, 2, 3, 4);
    results[0] = reinterpret<float4>(cells);
    results[1] = reinterpret<float4>(Rows(cells));
    results[2] = reinterpret<int4>(int2x2(cells));
}
