// Copies every field out, in order, for `bindings.rs`. Some names are Rust's keywords, or collide once converted.
struct Self { float3 type; float fooBar; float foo_bar; }
struct Binding { half match; int16_t2 pair; }
struct Wide { double big; uint small; }

struct Frame
{
    float weights[2];
    float3x2 columns;
    row_major float2x3 rows;
    Self inner[2];
    bool on;
    Binding narrow;
}

struct Tight { uint first; Wide wides[2]; uint after; }
struct List { uint count; float3 points[]; }

ConstantBuffer<Frame> frame;
StructuredBuffer<Tight, ScalarDataLayout> tight;
StructuredBuffer<float3> points;
GLSLShaderStorageBuffer<List> list;
[vk::binding(2, 1)] RWStructuredBuffer<float> results;
[vk::constant_id(7)] const int mod = 0;

static int next = mod;
void put(float value) { results[next++] = value; }

[shader("compute"), numthreads(1, 1, 1)]
void copy(uniform Self pushed)
{
    put(frame.weights[0]); put(frame.weights[1]);
    put(frame.columns[2][1]); put(frame.rows[1][2]);
    put(frame.inner[1].type.z); put(frame.inner[1].fooBar); put(frame.inner[1].foo_bar);
    put(frame.on ? 8 : 0); put(frame.narrow.match); put(frame.narrow.pair.y);
    put(tight[1].first); put(float(tight[1].wides[0].big)); put(tight[1].wides[1].small); put(tight[1].after);
    put(points[1].z); put(list.count); put(list.points[1].x); put(pushed.foo_bar);
}
