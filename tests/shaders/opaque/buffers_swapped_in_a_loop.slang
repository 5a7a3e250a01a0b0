// buffer 0: u32 1
// buffer 2: u32 3
// expect 0: u32 4
// expect 1: u32 8
RWStructuredBuffer<uint> ping, pong;
uniform StructuredBuffer<uint> rounds;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<uint> from = ping, to = pong;
    for (uint round = 0; round < rounds[0]; round++)
    {
        to[0] = from[0] * 2;
        let written = to;
        to = from;
        from = written;
    }
}
