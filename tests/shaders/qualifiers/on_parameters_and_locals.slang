// A parameter or a local makes coherent whichever buffers it names, even by a choice at run time, and no others.
// twice: OpDecorate %\d+ Coherent
// once: OpDecorate %\d+ Volatile
// lacks: NonWritable
// buffer 0: i32 1 0 0
// buffer 1: i32 5 6
// buffer 2: i32 7
// buffer 3: i32 8
// expect 0: i32 1 13 8
RWStructuredBuffer<int> plain;
RWStructuredBuffer<int> first;
RWStructuredBuffer<int> second;
RWStructuredBuffer<int> changing;

int peek(globallycoherent RWStructuredBuffer<int> from, int index) { return from[index]; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    plain[1] = peek(plain[0] > 0 ? first : second, 1) + second[0];
    volatile RWStructuredBuffer<int> polled = changing;
    plain[2] = polled[0];
}
