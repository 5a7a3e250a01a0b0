_Texture<float4, __Shape3D, 1, 0, 0, 0, 0, 0, 0> volumes; //~ error has layers
_Texture<float4, __ShapeCube, 0, 1, 0, 0, 0, 0, 0> skies; //~ error only a 2D texture

[shader("compute"), numthreads(1, 1, 1)]
void main() {}
