// args: -warnings-as-errors stage-mismatch
[shader("vertex")]
float4 cover(out float2 uv : TEXCOORD) : SV_Position { uv = 0; return 0; }

[shader("fragment")]
float4 paint(float2 uv : TEXCOORD,
             float3 normal : NORMAL) : SV_Target //~ error normal
{
    return float4(normal, uv.x);
}
