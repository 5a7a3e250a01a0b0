// buffer 0: i32 0
// expect 0: i32 3 -1 2 1 2 -2 1 4
#version 460

layout(binding = 0) buffer Seen { int seen[]; };
layout(constant_id = 0) const int turns = -6;

int rank(double value) { return 1; }
int before() { return rank(1.0); }
int rank(float value) { return 2; }
float bitfieldInsert(float value) { return value; }

void main()
{
    int zero = seen[8];
    seen[0] = (zero - 5) % 4;
    seen[1] = (zero + 5) % (zero - 3);
    seen[2] = -7 % 3;
    seen[3] = before();
    seen[4] = rank(1.0);
    seen[5] = bitfieldInsert(zero - 1, 0, 0, 1);
#if defined(GL_EXT_nonuniform_qualifier) && !defined(GL_EXT_nothing_of_the_kind)
    seen[6] = 1;
#endif
    seen[7] = turns % 5;
}
