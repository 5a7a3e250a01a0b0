struct Attributes
{
    [[vk::location(0)]] float4x4 model;
    [[vk::location(3)]] float4 position; //~ error model
}

[shader("vertex")]
float4 place(Attributes a) : SV_Position { return mul(a.model, a.position); }
