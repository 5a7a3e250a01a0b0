// once: OpDecorate %\d+ Index 1
// lacks: Location 1
[shader("fragment")]
void paint([[vk::location(0), vk::index(0)]] out float4 colour, [[vk::location(0), vk::index(1)]] out float4 blend)
{
    colour = 1;
    blend = 0.5;
}
