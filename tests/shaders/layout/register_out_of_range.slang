Texture2D map : register(t4294967295); //~ error expected a register

[shader("fragment")]
float4 paint() : SV_Target
{
    return map.Load(0);
}
