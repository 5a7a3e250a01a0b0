// count: 3
// has: OpDecorate %\d+ Location 7
// has: OpDecorate %\d+ Location 8
// pixel 0 0: f32 1 2 3 4
struct Pair { float a; float b; }
struct Written
{
    float4 position : SV_Position;
    [[vk::location(7)]] nointerpolation Pair pair;
    [[vk::location(2)]] float2 rest;
}

[shader("vertex")]
Written cover(uint id : SV_VertexID) { return { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), { 1, 2 }, { 3, 4 } }; }

[shader("fragment")]
float4 paint([[vk::location(2)]] float2 rest, [[vk::location(8)]] nointerpolation float b,
             [[vk::location(7)]] nointerpolation float a) : SV_Target
{
    return float4(a, b, rest);
}
