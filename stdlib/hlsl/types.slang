// Other names that HLSL has for Slang's types.

typealias sampler = SamplerState;

// Here their texels have a default.
typealias Buffer<T : ITexelElement = float4, let F : int = 0> = _Texture<T, __ShapeBuffer, 0, 0, 0, 0, 0, 0, F>;
typealias RWBuffer<T : ITexelElement = float4, let F : int = 0> = _Texture<T, __ShapeBuffer, 0, 0, 0, 1, 0, 0, F>;
