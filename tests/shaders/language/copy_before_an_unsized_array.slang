// buffer 0: i32 5 0 3
// expect 0: i32 9 8 3
struct List { int count; int items[]; };
GLSLShaderStorageBuffer<List> list;

void grow(List before)
{
    list.count = 9;
    list.items[0] = before.count + before.items[1];
}

[shader("compute"), numthreads(1, 1, 1)]
void main() { grow(list); }
