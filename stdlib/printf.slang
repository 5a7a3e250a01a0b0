// Debug output, which the validation layers collect.

/// Prints as C does, and `%v3f` prints a `float3`.
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf(string format);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<A>(string format, A a);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<A, B>(string format, A a, B b);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<A, B, C>(string format, A a, B b, C c);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<A, B, C, D>(string format, A a, B b, C c, D d);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<A, B, C, D, E>(string format, A a, B b, C c, D d, E e);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F>(string format, A a, B b, C c, D d, E e, F f);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F, G>(string format, A a, B b, C c, D d, E e, F f, G g);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F, G, H>(string format, A a, B b, C c, D d, E e, F f, G g, H h);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F, G, H, I>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F, G, H, I, J>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i, J j);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F, G, H, I, J, K>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void printf<A, B, C, D, E, F, G, H, I, J, K, L>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l);
