// Debug output, which the validation layers collect.

/// Prints as C does, and `%v3f` prints a `float3`.
[__spirv("OpExtInst debugPrintf DebugPrintf")] void printf<each T>(string format, expand each T values);

/// Stops the device's work as a fault would, and leaves the host a message in the form of `printf`'s.
[__builtin("abort")] void abort<each T>(string format, expand each T values);
void abort() { abort(""); }
