// expect 0: i32 5 -2 200 1 8 3 -2 200
RWStructuredBuffer<int> results;
struct Packed { uint kind : 3; int slope : 4; uint level : 8; }
struct Split { uint low : 2; uint gap : 0; uint high : 2; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Packed packed = { 5, -2, 200 };
    results[0] = packed.kind;
    results[1] = packed.slope;
    results[2] = packed.level;
    results[3] = sizeof(Packed) / 4;
    results[4] = sizeof(Split);
    packed.kind += 6;
    results[5] = packed.kind;
    results[6] = packed.slope;
    results[7] = packed.level;
}
