// expect 0: f32 6 3
struct Step;
float twice(struct Step step);
struct Step { float length; };
struct Walk { struct Step first; };
typedef struct Walk Path;
RWStructuredBuffer<float> results;

float twice(struct Step step) { return 2 * step.length; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    struct Step step = { 3 };
    Path path = { step };
    results[0] = twice(step);
    results[1] = path.first.length;
}
