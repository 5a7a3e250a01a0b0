#version 460
// buffer 0: i32 1
// expect 0: i32 1 1 0 1 15
layout(binding = 0) buffer Results { int results[]; };

void main()
{
    bool yes = results[0] == 1;
    results[1] = int(yes ^^ yes && !yes);
    results[2] = int(yes && yes ^^ yes);
    results[3] = int(yes || yes ^^ yes);
    results[4] = int(dot(ivec2(results[0], 1), ivec2(1, 2)) / 2 * 10);
}
