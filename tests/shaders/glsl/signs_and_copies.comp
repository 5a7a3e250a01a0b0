#version 450
// expect 0: f32 -1 -1 6 1
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { float results[]; };

float level = 1.0;

void raise(inout float amount) { amount = 5.0; amount += level; }
void measure(out float amount) { amount = 0.0; amount += results[3] + 1.0; }

void main()
{
    results[0] = float(0xFFFFFFFF);
    results[1] = float(0x80000000 >> 31);
    raise(level);
    results[2] = level;
    measure(results[3]);
}
