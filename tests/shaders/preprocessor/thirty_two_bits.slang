#if 0xffffffff != -1 || (1 << 31) > 0 || 2147483647 + 1 > 0
#error conditions wrap at 32 bits
#endif

[shader("compute"), numthreads(1, 1, 1)]
void main() {}
