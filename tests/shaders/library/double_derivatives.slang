// A step of 1/1024 in ten million is too small for a float to hold.
// pixel 1 1: f32 1 2 3 0
[shader("fragment")]
float4 paint(float4 position : SV_Position) : SV_Target
{
    let far = 1e7l + double(position.x + 2 * position.y) / 1024;
    return float4(double4(ddx(far), ddy_fine(double2(0, far)).y, fwidth(far), 0) * 1024);
}
