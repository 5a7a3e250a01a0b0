RWStructuredBuffer<int> results;
[shader("raygeneration")]
void main() { results[0] = HitObject.MakeNop().GetClusterID(); } //~ error pass `-capability spvShaderInvocationReorderNV`
