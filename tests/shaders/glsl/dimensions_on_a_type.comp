#version 450
// buffer 0: i32 0
// expect 0: i32 2 3 6 4 2 3
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { int results[]; };

void main()
{
    int[2][3] grid = int[2][3](int[3](1, 2, 3), int[3](4, 5, 6));
    int[2][3] stack[4];
    int same[2][3] = grid;
    results[0] = grid.length();
    results[1] = grid[0].length();
    results[2] = same[1][2];
    results[3] = stack.length();
    results[4] = stack[0].length();
    results[5] = stack[0][0].length();
}
