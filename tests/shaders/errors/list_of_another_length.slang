void fill(out float cells[]) { cells = { 1, 2 }; } //~ error a `float[2]` can't be assigned to a `float[3]`
RWStructuredBuffer<float> results;

[shader("compute")]
[numthreads(1, 1, 1)]
void main(uint thread : SV_DispatchThreadID)
{
    float pair[2];
    float triple[3];
    fill(pair);
    fill(triple);
    results[0] = pair[thread] + triple[thread];
}
