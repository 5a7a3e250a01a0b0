// A network that learns a picture: from a point to its colour. `train` adds up the gradient of a batch of points,
// `descend` takes one step of Adam, and `draw` asks the network for every pixel.

static const int OCTAVES = 4;
static const int FEATURES = 4 * OCTAVES;
static const int WIDTH = 24;
static const int BATCH = 512;
/// Not every device can add floats atomically, so sums are integers, in units of one over this.
static const float FIXED_POINT = 65536;

struct Parameter
{
    float value;
    int gradient;
    /// Adam's running means, of the gradient and of its square.
    float2 moments;
}

struct Job
{
    Parameter* parameters;
    /// The sum of the squared errors.
    int* loss;
    uint* pixels;
    uint side;
    /// Counts from 1.
    uint step;
}

[vk::push_constant] ConstantBuffer<Job> job;

/// Every invocation of the wave must call it, with the same place.
void addTo(int* sum, float amount)
{
    let total = WaveActiveSum(amount);
    if (WaveIsFirstLane())
        InterlockedAdd(*sum, int(round(total * FIXED_POINT)));
}

[BackwardDerivative(addGradient)]
float parameter(int index) { return job.parameters[index].value; }

void addGradient(int index, float gradient) { addTo(&job.parameters[index].gradient, gradient); }

/// Each output has a bias and then its weights, among the parameters from `first` on.
[Differentiable]
float[OUTPUTS] layer<let INPUTS : int, let OUTPUTS : int>(int first, float inputs[INPUTS])
{
    float outputs[OUTPUTS];
    [MaxIters(OUTPUTS)]
    for (int output = 0; output < OUTPUTS; output++)
    {
        let row = first + output * (INPUTS + 1);
        var sum = parameter(row);
        [MaxIters(INPUTS)]
        for (int input = 0; input < INPUTS; input++)
            sum += parameter(row + 1 + input) * inputs[input];
        outputs[output] = max(sum, 0.1 * sum);
    }
    return outputs;
}

static const int SECOND_LAYER = WIDTH * (FEATURES + 1);
static const int THIRD_LAYER = SECOND_LAYER + WIDTH * (WIDTH + 1);
static const int PARAMETERS = THIRD_LAYER + 3 * (WIDTH + 1);

/// Waves of several lengths let a small network learn fine detail.
float[FEATURES] encode(float2 point)
{
    float features[FEATURES];
    for (int octave = 0; octave < OCTAVES; octave++)
    {
        let angle = point * (float.getPi() * (1 << octave));
        let waves = float4(sin(angle), cos(angle));
        for (int wave = 0; wave < 4; wave++)
            features[4 * octave + wave] = waves[wave];
    }
    return features;
}

[Differentiable]
float3 predict(no_diff float2 point)
{
    let first = layer<FEATURES, WIDTH>(0, no_diff encode(point));
    let second = layer<WIDTH, WIDTH>(SECOND_LAYER, first);
    let colour = layer<WIDTH, 3>(THIRD_LAYER, second);
    return float3(colour[0], colour[1], colour[2]);
}

/// A sun that sets behind hills.
float3 picture(float2 point)
{
    let sky = lerp(float3(0.15, 0.2, 0.55), float3(1, 0.55, 0.3), point.y * 1.3);
    let sun = smoothstep(0.19, 0.16, distance(point, float2(0.62, 0.45)));
    let hills = smoothstep(0, 0.02, point.y - 0.68 - 0.07 * sin(9 * point.x));
    return lerp(lerp(sky, float3(1, 0.95, 0.6), sun), float3(0.1, 0.3, 0.15), hills);
}

[Differentiable]
float loss(no_diff float2 point)
{
    let error = predict(point) - no_diff picture(point);
    return dot(error, error);
}

/// From 0 to 1.
float random(uint seed)
{
    seed = (seed ^ seed >> 16) * 0x7FEB352D;
    seed = (seed ^ seed >> 15) * 0x846CA68B;
    return (seed >> 8) / float(1 << 24);
}

[shader("compute")] [numthreads(64, 1, 1)]
void start(uint index : SV_DispatchThreadID)
{
    if (index < PARAMETERS)
        job.parameters[index].value = (random(index) - 0.45) * 0.5;
}

[shader("compute")] [numthreads(64, 1, 1)]
void train(uint index : SV_DispatchThreadID)
{
    let seed = 2 * (job.step * BATCH + index);
    let point = float2(random(seed), random(seed + 1));
    addTo(job.loss, loss(point));
    bwd_diff(loss)(point, 1);
}

[shader("compute")] [numthreads(64, 1, 1)]
void descend(uint index : SV_DispatchThreadID)
{
    if (index >= PARAMETERS)
        return;
    let old = job.parameters[index];
    let gradient = old.gradient / (FIXED_POINT * BATCH);
    let decay = float2(0.9, 0.99);
    let moments = lerp(float2(gradient, gradient * gradient), old.moments, decay);
    let unbiased = moments / (1 - pow(decay, float(job.step)));
    let rate = 0.02 / (1 + job.step / 200.0);
    job.parameters[index] = Parameter(old.value - rate * unbiased.x / (sqrt(unbiased.y) + 1e-6), 0, moments);
}

/// The picture on the left, and what the network makes of it on the right.
[shader("compute")] [numthreads(64, 1, 1)]
void draw(uint index : SV_DispatchThreadID)
{
    let pixel = uint2(index % (2 * job.side), index / (2 * job.side));
    let point = (pixel % job.side + 0.5) / job.side;
    let colour = pixel.x < job.side ? picture(point) : predict(point);
    job.pixels[index] = packUnorm4x8(float4(colour, 1));
}
