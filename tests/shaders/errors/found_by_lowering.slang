struct Inner { ParameterBlock<float> block; }
uniform Inner blocks[2]; //~ error inside an array
[require(hlsl)] void foreign() {}

int halves<let n : int, let m : int>()
{
    int parts[n / m]; //~ error divides by zero
    return parts[0] = 1;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    halves<4, 0>();
    foreign(); //~ error target other than SPIR-V
}
