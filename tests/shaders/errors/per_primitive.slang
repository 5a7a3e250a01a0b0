struct Corner
{
    float4 clip : SV_Position;
    perprimitive float3 normal : NORMAL; //~ error isn't in a mesh shader's `out primitives`
}

[shader("vertex")] Corner place() { return {}; }

[shader("fragment")]
float4 paint(perprimitive float4 tint) : SV_Target { return GetAttributeAtVertex(tint, 1); } //~ error per primitive
