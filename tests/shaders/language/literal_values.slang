// buffer 0: i32 0
// expect 0: i32 4 8 65 10 233 8 1 2147483647 1

RWStructuredBuffer<int> seen;

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    seen[0] = sizeof(7L);
    seen[1] = sizeof(7LL);
    seen[2] = '\x41';
    seen[3] = '\12';
    seen[4] = '\u00e9';
    seen[5] = sizeof(4294967296);
    // Through a `double` this would be rounded twice, and go down.
    seen[6] = asint(1.00000005960464477540) & 1;
    unsigned int2 pair = int2(-1, 0) + seen[9];
    seen[7] = pair.x / 2;
    seen[8] = 'a' - 'b' > 0;
}
