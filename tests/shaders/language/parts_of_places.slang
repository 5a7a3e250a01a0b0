// buffer 1: i32 1 2
// expect 0: f32 6 2 50 60 1 9 7 4 2 8 1 40 5
RWStructuredBuffer<float> results;
StructuredBuffer<int> given;
struct Box
{
    float4 stored;
    property float4 corners { get { return stored; } set { stored = newValue; } }
}

void grow(inout float x) { x += 4; }
void count(inout int x) { x += 4; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float2x3 m = { 1, 2, 3, 4, 5, 6 };
    float2 picked = m._m12_m01;
    m._11_23 = float2(50, 60);
    results[0] = picked.x;
    results[1] = picked.y;
    results[2] = m[0][0];
    results[3] = m[1][2];
    float4 v = { 1, 2, 3, 4 };
    v.wzy.yz = float2(7, 9);
    for (int i = 0; i < 4; i++) results[4 + i] = v[i];
    results[8] = v.xxy[0] * 2;
    grow(m._m10);
    results[9] = m[1][0];
    Box box = { float4(1, 2, 3, 4) };
    box.corners[given[0]] = 40;
    results[10] = box.stored.x;
    results[11] = box.stored.y;
    uint whole = given[0];
    count(whole);
    results[12] = whole;
}
