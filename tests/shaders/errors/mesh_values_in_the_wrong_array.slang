struct Corner
{
    float4 position : SV_Position;
    bool hidden : SV_CullPrimitive; //~ error `out primitives`
}

struct Face { float size : SV_PointSize; } //~ error `out vertices`

[shader("mesh"), numthreads(1, 1, 1), outputtopology("point")]
void main(out vertices Corner corners[1], out primitives Face faces[1], out indices uint points[1],
    out uint layer : SV_RenderTargetArrayIndex) //~ error `out primitives`
{
    layer = 1;
}
