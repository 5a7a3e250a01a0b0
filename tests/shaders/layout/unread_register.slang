// A field's register has no effect, so one that is malformed only draws a warning.
struct Layer { RWByteAddressBuffer weights : register(uFirst); } //~ warning expected a register
Layer layer;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { layer.weights.Store(0, 1); }
