// Constants round to the nearest, and a tie to the even one.
// lacks: BFloat16|Float8
// expect 0: f32 260 16 -3 448 0.5 2 1
RWStructuredBuffer<float> results;

static const BFloat16 oneHalf = BFloat16(0.5);

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = float(BFloat16(259));
    results[1] = float(FloatE4M3(17.0));
    results[2] = float(FloatE5M2(-3.2));
    results[3] = float(bit_cast<FloatE4M3>(uint8_t(0x7e)));
    results[4] = float(oneHalf);
    results[5] = sizeof(BFloat16);
    results[6] = sizeof(FloatE5M2);
}
