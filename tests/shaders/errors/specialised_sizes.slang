[vk::constant_id(0)] const int width = 4;

[shader("compute"), numthreads(width, 3, 1), DerivativeGroupQuad]
void odd() {} //~ error an even width and height

[shader("compute"), numthreads(width - 4, 1, 1)]
void empty() {} //~ error has no threads

[shader("compute"), numthreads(2, 2, 1), DerivativeGroupQuad, DerivativeGroupLinear]
void both() {} //~ error exclude each other
