Texture2D maps[2] : register(u0); //~ error of class `t`, not `u`
RWStructuredBuffer<int> counts : register(t2); //~ error of class `u`
SamplerState filter : register(c3); //~ error of class `s`
Sampler2D combined : register(s4);

[shader("compute"), numthreads(1, 1, 1)]
void main() {}
