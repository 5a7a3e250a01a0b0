// expect 0: i32 1234 6 5
RWStructuredBuffer<int> resu\
lts;
#define TWICE\
(x) (2 * (x))

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = 1\
2\
34;
    results[1] = TWICE(3);
    results[2] +\
= 5;
}
