// Other names that HLSL has for Slang's types.

typealias sampler = SamplerState;
