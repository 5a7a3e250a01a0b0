// buffer 1: i32 -3 5
// expect 0: u32 1 1 1 1 1 1 1 1 1 1 1 1
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint holds[]; };
layout(binding = 1) buffer Inputs { int n; uint k; };

bool near(float a, float b) { return distance(a, b) < 1e-3; }

void main()
{
    float x = float(n) / 2;
    holds[0] = uint(near(mod(x, 2), 0.5) && near(mod(vec2(x, 5), 2.0).y, 1) && near(atan(x, x), -2.3562) && near(atan(-x / 1.5), 0.7854));
    holds[1] = uint(sign(x) / 2 == -0.5 && sign(n) / 2 == 0 && sign(vec2(x, 0)) / 2 == vec2(-0.5, 0) && roundEven(x) == -2);
    holds[2] = uint(mix(x, 4.0, k > 1) == 4 && mix(ivec2(n), ivec2(7), bvec2(true, false)) == ivec2(7, -3));
    holds[3] = uint(mix(vec2(x), vec2(0.5), 0.5) == vec2(-0.5) && mix(0, 8, -x / 6) == 2 && mix(x, 1.0, 0) == x);
    holds[4] = uint(lessThan(vec2(x, 2), vec2(0)) == bvec2(true, false) && all(not(equal(uvec2(k), uvec2(1, 2)))));
    holds[5] = uint(bitCount(k) == 2 && findMSB(k) == 2 && findLSB(uvec2(k - 5, 8)) == ivec2(-1, 3) && bitfieldReverse(k) == 0xa0000000u);
    uint carry, high, low;
    holds[6] = uint(uaddCarry(k, 0xffffffffu, carry) == 4 && carry == 1 && usubBorrow(k, 2u, carry) == 3 && carry == 0);
    umulExtended(k, 0x80000000u, high, low);
    ivec2 signedHigh, signedLow;
    imulExtended(ivec2(n), ivec2(2, -2), signedHigh, signedLow);
    holds[7] = uint(high == 2 && low == 0x80000000u && signedHigh == ivec2(-1, 0) && signedLow == ivec2(-6, 6));
    holds[8] = uint(floatBitsToUint(x) == 0xbfc00000u && intBitsToFloat(floatBitsToInt(vec2(x))) == vec2(x));
    holds[9] = uint(unpackHalf2x16(packHalf2x16(vec2(1, x))).y == x && unpackUnorm4x8(k * 51).x == 1);
    holds[10] = uint(near(inversesqrt(k - 1), 0.5) && length(x) == 1.5 && dot(x, x) == 2.25 && bitfieldExtract(n, 1, 2) == -2);
    holds[11] = uint(gl_WorkGroupSize == uvec3(1) && gl_NumWorkGroups.x == 1 && gl_WorkGroupID == gl_GlobalInvocationID);
}
