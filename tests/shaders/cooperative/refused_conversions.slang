RWStructuredBuffer<vector<BFloat16, 2>> pairs;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float2 wide = pairs[0]; //~ error expected `float2`
    pairs[1].x = 1.0; //~ error expected `BFloat16`
    CoopVec<float, 2> filled = 1.0; //~ error expected `CoopVec<float, 2>`
    filled[2] = 0; //~ error index 2 is outside
}
