[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    spirv_asm { OpBranch %later; %later = OpLabel }; //~ error `OpBranch` in a `spirv_asm` block is not supported yet
}
