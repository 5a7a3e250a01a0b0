// expect 0: i32 7 -3 1 0 6
[vk::constant_id(0)] const int taps = 3;
[vk::constant_id(1)] const bool wide = true;
[vk::constant_id(2)] const uint16_t small = 6;
static const int negated = -taps;
static const int counted = int(wide);
static const bool narrow = !wide;
static const int widened = small;
groupshared int window[2 * taps + 1];
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    window[6] = window.getCount();
    results[0] = window[6];
    results[1] = negated;
    results[2] = counted;
    results[3] = int(narrow);
    results[4] = widened;
}
