// The first half is worked out by the compiler, and the second by the device.
// buffer 1: f32 1
// expect 0: f32 2.5 -3 -2 3 3.14159 0.84147 0.5403 8 3 5 0.6 1.5 2.5 -3 -2 3 3.14159 0.84147 0.5403 8 3 5 0.6 1.5
RWStructuredBuffer<float> results;
StructuredBuffer<float> given;

[ForceInline]
void record(int at, float one)
{
    float values[] = {
        abs(-2.5 * one), floor(-2.5 * one), ceil(-2.5 * one), sqrt(9 * one), radians(180 * one), sin(one), cos(one), exp2(3 * one),
        log2(8 * one), length(float2(3, 4) * one), normalize(float2(3, 4) * one).x, 7.5 * one % 2 };
    for (int i = 0; i < values.getCount(); i++) results[at + i] = values[i];
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    record(0, 1);
    record(12, given[0]);
}
