// buffer 0: f32 -300.75 40000.5 7.25
// expect 1: i32 -300 40000 -300 7 7
StructuredBuffer<float> given;
RWStructuredBuffer<int> whole;

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    let pair = int16_t2(float2(given[0], given[2]));
    whole[0] = int16_t(given[0]);
    whole[1] = uint16_t(given[1]);
    whole[2] = pair.x;
    whole[3] = pair.y;
    whole[4] = uint16_t(half(given[2]));
}
