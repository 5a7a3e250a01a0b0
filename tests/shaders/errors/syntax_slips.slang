RWStructuredBuffer<float> results //~ error expected `;`
[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] = max(float2(1, 2.x, 3); } //~ error expected `)`

float parted(); //~ error parts the function from its body
{ return 1; }

