// buffer 0: i32 0
// expect 0: i32 11 11 110 7 5 9

RWStructuredBuffer<int> seen;

void raise(inout int small, inout int large)
{
    large += 10;
    small += 1;
}

struct Tank
{
    int level;
    [mutating] void pour(inout int other) { other += 100; level += 1; other += 9; }
}

void watch(__ref int first, __ref int second) { first = 3; second += 4; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    int one = 1;
    raise(one, one); //~ warning passed to two parameters
    seen[0] = one;
    int cells[2] = { 1, 1 };
    raise(cells[seen[6]], cells[seen[7]]);
    seen[1] = cells[0];
    Tank tank = { 1 };
    tank.pour(tank.level);
    seen[2] = tank.level;
    int2 both = 0;
    watch(both.y, both.y);
    seen[3] = both.y;
    int3 lanes = int3(5, 6, 7);
    lanes.zy[seen[6]] = 9;
    seen[4] = lanes.x;
    seen[5] = lanes.z;
}
