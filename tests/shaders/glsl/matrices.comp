// buffer 1: f32 2
// expect 0: f32 14 20 10 22 23 34 2 0 0 3 4 0 0 0 1 5 6 -2 1 8 16 4 9 6 8 10
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) buffer Inputs { float two; };

int count = 0;
void put(float x) { results[count++] = x; }
void put(vec2 v) { put(v.x); put(v.y); }
void put(vec3 v) { put(v.xy); put(v.z); }

void main()
{
    mat2 m = mat2(1, two, 3, 4);
    put(m * vec2(two, 4));
    put(vec2(two, 4) * m);
    put((m * mat2(5, 6, 7, 8))[0]);
    put(mat3(two)[0]);
    put(mat3(m)[1]);
    put(mat4x3(m)[2]);
    put(mat2(mat3(1, two, 3, 5, 6, 7, 8, 9, 10))[1]);
    put(inverse(m)[0]);
    put(outerProduct(vec2(two, 4), vec3(3, 4, 5))[1]);
    put(matrixCompMult(m, m)[0][1]);
    put(matrixCompMult(m, m)[1][0]);
    put(mat2x3(1, 2, 3, 4, 4, 4) * vec2(two, 1));
}
