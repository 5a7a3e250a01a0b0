// buffer 1: i32 -2 3
// expect 0: i32 5 517 -251 -251 2147483647 -13 -6 105 3 15360
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { int results[]; };
layout(binding = 1) buffer Inputs { int n; uint k; };

void main()
{
    // The bytes are (-2, 3) or (254, 3), and (2, 3).
    int a = (n & 0xff) | 0x300;
    uint b = 2u | (k << 8);
    results[0] = dotPacked4x8EXT(a, int(b));
    results[1] = int(dotPacked4x8EXT(uint(a), b));
    results[2] = dotPacked4x8EXT(a, uint(a) & 0xff00u | 130u);
    results[3] = dotPacked4x8EXT(uint(a) & 0xff00u | 130u, a);
    results[4] = dotPacked4x8AccSatEXT(a, b, 0x7ffffffe);
    results[5] = dotEXT(ivec2(n, -3), uvec2(2, k));
    results[6] = dotEXT(u8vec2(k, 0), i8vec2(n));
    results[7] = dotAccSatEXT(i16vec2(n, k), i16vec2(2, 3), 100);
    results[8] = mid3(n, 7, int(k));
    results[9] = halfBitsToUint16(int16BitsToHalf(int16_t(k * 0x1400)));
}
