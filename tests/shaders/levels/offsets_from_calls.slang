// An offset may come from any call, however large and however often it is made, and by any way.
// has: ConstOffset
// lacks: ImageGatherExtended
Sampler2D picture;
static int2 remembered;

int2 ring(int step)
{
    int2 offset = int2(step, -step);
    if (step > 1) offset = offset.yx;
    if (step > 2) return offset * 2 - int2(step, step);
    offset.x += step % 2;
    return offset + int2(1, 0);
}

void choose(int step, out int2 offset) { offset = ring(step) - ring(0); }
void remember(int step) { remembered = ring(step); }

[shader("fragment")]
float4 main(float2 uv : UV) : SV_Target
{
    int2 chosen;
    choose(2, chosen);
    remember(1);
    float4 sum = picture.Sample(uv, ring(1)) + picture.Sample(uv, chosen) + picture.Sample(uv, remembered);
    remember(2);
    return sum + picture.Sample(uv, remembered);
}
