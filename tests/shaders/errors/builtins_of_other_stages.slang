RWStructuredBuffer<float> results;

[shader("fragment")]
void main()
{
    results[0] = RayTMin(); //~ error can't read the builtin `RayTminKHR`
    results[1] = WaveGetNumWaves(); //~ error can't read the builtin `NumSubgroups`
    results[2] = HitTriangleVertexPosition(1).x; //~ error HitTriangleVertexPositionsKHR
}

[shader("miss")]
void missed() { results[0] = ObjectRayOrigin().x; } //~ error a miss shader can't read
