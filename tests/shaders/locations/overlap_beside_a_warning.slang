// A warning at the same place must not hide the error.
[shader("vertex")]
float4 main([vk::location(2)] out float4 tint[2],
    [vk::location(3)] out float fog) : SV_Position //~ warning never written //~ error both at location 3
{
    tint = {};
    return 0;
}
