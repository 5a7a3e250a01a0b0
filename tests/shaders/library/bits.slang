// buffer 1: i32 3 -3 5
// expect 0: u32 1 1 1 1 1 1 1 1 1 1 1
RWStructuredBuffer<uint> holds;
StructuredBuffer<int> inputs;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float x = float(inputs[0]) / 2;
    int n = inputs[1];
    uint k = uint(inputs[2]);
    holds[0] = countbits(k) == 2 && countbits(int64_t(n)) == 63 && all(countbits(uint16_t2(uint16_t(k), 7)) == uint2(2, 3));
    holds[1] = firstbithigh(k) == 2 && firstbithigh(n) == 1 && firstbithigh(uint64_t(k) << 40) == 42
        && firstbithigh(int64_t(n + 2)) == ~0u;
    holds[2] = firstbitlow(k << 3) == 3 && firstbitlow(uint64_t(k) << 40) == 40 && firstbitlow(uint64_t(k - 5)) == ~0u;
    holds[3] = reversebits(k) == 0xa0000000 && reversebits(uint16_t(k)) == 0xa000 && reversebits(uint64_t(k)) == 0xaull << 60;
    holds[4] = bitfieldExtract(n, 1, 2) == -2 && bitfieldExtract(uint64_t(k) << 40, 41, 2) == 2 && bitfieldInsert(k, 3u, 4, 2) == 0x35;
    holds[5] = bitfieldInsert(uint64_t(k), 7ull, 40, 2) == (3ull << 40) + 5 && all(and(bool2(k > 1, true), bool2(true, n < 0)));
    holds[6] = asuint(x) == 0x3fc00000 && asint(k) == 5 && asuint16(half(x)) == 0x3e00 && asdouble(k - 5, 0x3ff80000) == 1.5;
    holds[7] = f32tof16(x) == 0x3e00 && f16tof32(f32tof16(float2(1, x))).y == 1.5 && packHalf2x16(half2(0, half(x))) == 0x3e000000;
    holds[8] = packInt4x8Clamp(int4(n, 300, -300, 1)) == 0x01807ffd && all(unpack_s8s32(0x01807ff8 + k) == int4(-3, 127, -128, 1));
    holds[9] = packUnorm4x8(float4(x, 0, 0, 1)) == 0xff0000ff && dot4add_i8packed(0xff02, 0x0300 + k, n) == 4;
    holds[10] = all(msad4(0x04000200 + k, uint2(0x04030201, 0x08070605), 0) == uint4(4, 5, 6, 7));
}
