// Debug output, which the validation layers collect.

/// Prints as C does, and `%v3f` prints a `float3`.
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<each T>(string format, expand each T values);
