// A generic is known as one though its name follows a bracket or a star.
// expect 0: i32 6 8
RWStructuredBuffer<int> cells;
static const int COUNT = 2, STEP = 3;

int[N] multiples<int N, int M>(int first) { int all[N]; for (int at = 0; at < N; at++) all[at] = first + at * M; return all; }
int* moved<let N : int, let M : int>(int* start) { return start + N * M; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    cells[0] = multiples<COUNT, STEP>(3)[1];
    if (false) moved<COUNT, STEP>(nullptr);
    cells[1] = multiples<STEP, COUNT>(4)[2];
}
