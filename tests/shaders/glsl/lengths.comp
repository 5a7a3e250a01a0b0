#version 460
// expect 0: u32 12 6 3 4 2
layout(local_size_x = 2, local_size_x_id = 0) in;
layout(constant_id = 0) const uint WIDTH = 2;
layout(constant_id = 1) const uint DEPTH = 3;
layout(binding = 0) buffer Results { uint results[]; };

const uint LANES = gl_WorkGroupSize.x;
shared uint tile[gl_WorkGroupSize.x * DEPTH * 2];
uint implied[];

void main()
{
    const uvec2 both = uvec2(DEPTH, LANES);
    uint own[both.x * both.y];
    implied[2] = 3;
    implied[0] = 4;
    uint left = WIDTH, rounds = 0;
    while (bool more = left-- > 0) rounds += uint(more);
    results[0] = tile.length();
    results[1] = own.length();
    results[2] = implied[2];
    results[3] = implied[0];
    results[4] = rounds;
}
