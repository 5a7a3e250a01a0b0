// Non-uniform indexing, hints, clocks and debug output.

[__builtin("non_uniform")] T nonuniformEXT<T>(T value);

[__spirv("OpAssumeTrueKHR")] void assumeEXT(bool condition);
[__spirv("OpExpectKHR")] T expectEXT<T : __Bits>(T value, T likely);

[__spirv("OpReadClockKHR Device")] uint64_t clockRealtimeEXT();
[__spirv("OpReadClockKHR Device")] uint2 clockRealtime2x32EXT();

[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT(string format);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A>(string format, A a);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A, B>(string format, A a, B b);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A, B, C>(string format, A a, B b, C c);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A, B, C, D>(string format, A a, B b, C c, D d);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A, B, C, D, E>(string format, A a, B b, C c, D d, E e);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A, B, C, D, E, F>(string format, A a, B b, C c, D d, E e, F f);
[__spirv("OpExtInst debugPrintf DebugPrintf")] void debugPrintfEXT<A, B, C, D, E, F, G>(string format, A a, B b, C c, D d, E e, F f, G g);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void debugPrintfEXT<A, B, C, D, E, F, G, H>(string format, A a, B b, C c, D d, E e, F f, G g, H h);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void debugPrintfEXT<A, B, C, D, E, F, G, H, I>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void debugPrintfEXT<A, B, C, D, E, F, G, H, I, J>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i, J j);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void debugPrintfEXT<A, B, C, D, E, F, G, H, I, J, K>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k);
[__spirv("OpExtInst debugPrintf DebugPrintf")]
void debugPrintfEXT<A, B, C, D, E, F, G, H, I, J, K, L>(string format, A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l);
