// texture 1: f32 1 0 0 1
// expect 0: f32 6 3
// has: ConstOffset
// once: OpLoopMerge
RWStructuredBuffer<float> results : register(u0);
Texture2D map : register(t1);
SamplerState smooth : register(s2);

static const int2 TAPS[2] = { int2(-1, 0), int2(1, 1) };

float tap(int2 shift) { return map.SampleLevel(smooth, 0.5, 0, shift).x; }

[numthreads(1, 1, 1)]
void main()
{
    float sum = 0;
    [unroll] for (int y = 0; y <= 1; y++)
    {
        [unroll] for (int x = -1; x < 1; ++x)
        {
            int2 shift = int2(x, y);
            sum += map.SampleLevel(smooth, 0.5, 0, shift).x;
        }
    }
    [unroll] for (uint i = 0; i < 2; i++) sum += tap(TAPS[i]);
    results[0] = sum;
    [unroll] for (uint j = 0; j < 3; j++) results[1] += 1;
}
