// What geometry, task and mesh shaders call.

[__spirv("OpEmitVertex")] void EmitVertex();
[__spirv("OpEndPrimitive")] void EndPrimitive();
[__spirv("OpEmitStreamVertex")] void EmitStreamVertex(constexpr int stream);
[__spirv("OpEndStreamPrimitive")] void EndStreamPrimitive(constexpr int stream);

[__spirv("OpSetMeshOutputsEXT")] void SetMeshOutputsEXT(uint vertexCount, uint primitiveCount);
[__spirv("OpEmitMeshTasksEXT")] void EmitMeshTasksEXT(uint groupsX, uint groupsY, uint groupsZ);
/// The checker adds the file's payload, if it has one.
[__spirv("OpEmitMeshTasksEXT")] void EmitMeshTasksEXT<P>(uint groupsX, uint groupsY, uint groupsZ, __ref P data);
