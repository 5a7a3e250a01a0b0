// count: 2
// buffer 0: i32 0 0
// buffer 1: i32 10
// buffer 2: i32 7
// buffer 3: i32 20
// buffer 4: i32 8
// expect 0: i32 17 28
struct Supply { int base; StructuredBuffer<int> extra; };
RWStructuredBuffer<int> results;
ConstantBuffer<Supply> first, second;

[shader("compute"), numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    ConstantBuffer<Supply> chosen = first;
    if (id == 1)
        chosen = second;
    results[id] = chosen.base + chosen.extra[0];
}
