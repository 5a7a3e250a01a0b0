// What a stage lacks may stand behind a condition that only its callers know, or give a value that nothing uses.
// expect 0: f32 7 14 3
// lacks: OpKill|OpDPdx|Derivative
RWStructuredBuffer<float> results;

bool isPixel() { return false; }

float shade(float x, bool isFragment)
{
    float sum = x * x + 3 * x;
    if (isFragment && sum < 0) discard;
    sum += x / 2 + x * x * x - x / 2;
    return (sum - x * x - x * x * x) / 3 * 7;
}

float second(float ignored, float kept) { return kept; }
float slope(float x) { return ddx(x); }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = shade(results[0] + 1, false);
    results[1] = shade(results[1] + 2, isPixel());
    results[2] = second(slope(results[2]), 3);
}
