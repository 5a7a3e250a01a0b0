// expect 0: i32 7 7 0
struct Range { int2 ends = { 1, 2 }; int step; }
RWStructuredBuffer<Range, ScalarDataLayout> results;

[shader("compute"), numthreads(1, 1, 1)]
void main(int zero : SV_DispatchThreadID) { results[0] = (Range)(zero + 7); }
