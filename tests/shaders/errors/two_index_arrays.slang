struct Corner { float4 position : SV_Position; }

[shader("mesh"), numthreads(1, 1, 1), outputtopology("point")]
void main(out vertices Corner corners[1], out indices uint first[1], out indices uint second[1]) {} //~ error only one array
