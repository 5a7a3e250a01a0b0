// A labelled `break` leaves one loop at a time, by a flag that is then promoted.
// args: -O0
// after: exits settle_code
RWStructuredBuffer<int> cells;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    outer: while (cells[0] > 0)
        while (cells[1] > 0)
            if (cells[2] > 0) break outer;
}
