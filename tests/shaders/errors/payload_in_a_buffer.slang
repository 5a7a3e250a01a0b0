import glsl;

RWStructuredBuffer<float4> colours;

[shader("raygeneration")]
void main()
{
    hitObjectEXT hit;
    hitObjectExecuteShaderEXT(hit, colours[0]); //~ error must name a whole `rayPayloadEXT` variable
}
