// args: -warnings-disable all
// expect 0: f32 1 14 7 3 6 8 2.5 4 6 3 11 22 5 4 1 2 1 3 7
RWStructuredBuffer<float> results : register(u0);
struct Range { float low, high; };
struct Packed { uint small : 4; uint large : 12; float rest; };
enum Options { SHADOWED = 1, WINDY = 4 };
enum Slot { ALBEDO, NORMAL };

void twice(inout int2 value) { value *= 2; }
float which(min16float value) { return 1; }
float which(float value) { return 2; }

[numthreads(1, 1, 1)]
void main()
{
    float4 wide = float4(1, 2, 3, 4) + results[100];
    float3x3 large = float3x3(1, 2, 3, 4, 5, 7, 8, 9, 10);
    float first = wide;
    float2x3 small = large;
    results[0] = first;
    results[1] = dot(wide, float3(1, 2, 3));
    results[2] = small[1][2];

    float taps[4] = { 1, 2, 3, 4 };
    Range range = { 5, 6 };
    results[3] = ((float4)taps).z;
    results[4] = ((float2)range).y;
    results[5] = ((Range)float3(7, 8, 9)).high;
    results[6] = ((Range)2.5).high;

    float2 pair = float2(2.5, 3.5);
    twice(pair);
    results[7] = pair.x;
    results[8] = pair.y;
    float2x2 square = wide;
    results[9] = square[1][0];
    float2 sum = wide + float2(10, 20);
    results[10] = sum.x;
    results[11] = sum.y;
    results[12] = SHADOWED | WINDY;
    results[13] = WINDY * NORMAL;

    min16float narrow = wide.x;
    results[14] = which(narrow * 2);
    results[15] = which((float)narrow);
    results[16] = which((min16float)wide.y);
    Packed packed = (Packed)wide.yzw;
    results[17] = packed.large;
    float3 unpacked = (float3)packed;
    results[18] = unpacked.y + unpacked.z;
}
