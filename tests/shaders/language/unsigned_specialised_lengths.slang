// expect 0: u32 4 4 48 1 4294967292 4294967295 2
[vk::constant_id(0)] const uint high = 0x80000000u;
[vk::constant_id(1)] const int four = 4;
RWStructuredBuffer<int> results;

int number<let n : int>() { return n; }

[shader("compute"), numthreads(high / 0x80000000u, 1, 1)]
void main()
{
    results[0] = number<(high >> 29)>();
    results[1] = number<high / 0x20000000u>();
    results[2] = number<uint8_t(four + 300)>();
    results[3] = number<(uint(-four) > 2)>();
    results[4] = number<int8_t(four + 248)>();
    results[5] = number<(int(high & 0x80000000u) >> 31)>();
    results[6] = number<(four > 2 && four != 5 ? 2 : 3)>();
}
