RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    spirv_asm { %odd = OpTypeInt 7 0 }; //~ error can't declare such a type
    spirv_asm { %two : $$float2 = OpConstant 2 }; //~ error don't make a constant `float2`
    spirv_asm { %next = OpLabel }; //~ error write the branch in Slang
    spirv_asm { %a : $$int = OpConstant 1; %a : $$int = OpConstant 2 }; //~ error defined twice
    spirv_asm { %a : $$int = OpSpecConstant 1 }; //~ error declare it in Slang
    spirv_asm { OpMemoryBarrier Device Acquire | }; //~ error joins two enumerants
}
