// count: 3
// expect 0: u32 3 4 7
struct Data { uint value; }
RWStructuredBuffer<uint> results;

[shader("raygeneration")]
void launch()
{
    Data data = { DispatchRaysIndex().x };
    CallShader(0, data);
    results[DispatchRaysIndex().x] = data.value;
}

[shader("callable")]
void square(inout Data data) { data.value = data.value * data.value + DispatchRaysDimensions().x; }
