#version 460
// buffer 1: f32 1 2 0 0  3 4 0 0  5 6 0 0  7 8 0 0
// expect 0: f32 3 6 2
// twice: ColMajor|RowMajor
layout(binding = 0) buffer Results { float results[]; };
struct Turn { mat2 rotation; };
struct Joint { Turn turns[1]; };
layout(binding = 1, row_major) uniform Pose { Joint joint; layout(column_major) mat2 plain; };

void main()
{
    Joint copied = joint;
    results[0] = joint.turns[0].rotation[0][1];
    results[1] = plain[0][1];
    results[2] = copied.turns[0].rotation[1][0];
}
