// The `gl_` variables that are the same in every stage that has them. `src/syntax/glsl/stages.rs` has the others.

in int gl_VertexIndex : SV_VulkanVertexID;
in int gl_InstanceIndex : SV_VulkanInstanceID;
in int gl_BaseVertex : SV_StartVertexLocation;
in int gl_BaseInstance : SV_StartInstanceLocation;
in int gl_DrawID : SV_DrawIndex;
in int gl_ViewIndex : SV_ViewID;
in int gl_DeviceIndex : SV_DeviceIndex;
// OpenGL counts vertices from the draw's first vertex, as Vulkan does, but instances from zero.
property int gl_VertexID { get { return gl_VertexIndex; } }
property int gl_InstanceID { get { return gl_InstanceIndex - gl_BaseInstance; } }
property uint gl_ViewID_OVR { get { return uint(gl_ViewIndex); } }
property int gl_BaseVertexARB { get { return gl_BaseVertex; } }
property int gl_BaseInstanceARB { get { return gl_BaseInstance; } }
property int gl_DrawIDARB { get { return gl_DrawID; } }

out float4 gl_Position : SV_Position;
out float gl_PointSize : SV_PointSize;
out float gl_ClipDistance[1] : SV_ClipDistance;
out float gl_CullDistance[1] : SV_CullDistance;
out int gl_Layer : SV_RenderTargetArrayIndex;
out int gl_ViewportIndex : SV_ViewportArrayIndex;
out int gl_PrimitiveShadingRateEXT : SV_ShadingRate;

in int gl_PrimitiveIDIn : SV_PrimitiveID;
in float3 gl_TessCoord : SV_DomainLocation;
property int gl_InvocationID { get { return spirv_asm { result : $$int = OpLoad builtin(InvocationId : int) }; } }
property int gl_PatchVerticesIn { get { return spirv_asm { result : $$int = OpLoad builtin(PatchVertices : int) }; } }

out float gl_TessLevelOuter[4] : SV_TessFactor;
out float gl_TessLevelInner[2] : SV_InsideTessFactor;
out bool gl_CullPrimitiveEXT : SV_CullPrimitive;

in float4 gl_FragCoord : SV_Position;
in bool gl_FrontFacing : SV_IsFrontFace;
in float2 gl_PointCoord : SV_PointCoord;
in int gl_PrimitiveID : SV_PrimitiveID;
in int gl_SampleID : SV_SampleIndex;
in float2 gl_SamplePosition : SV_VulkanSamplePosition;
in int gl_SampleMaskIn[1] : SV_Coverage;
in float3 gl_BaryCoordEXT : SV_Barycentrics;
in noperspective float3 gl_BaryCoordNoPerspEXT : SV_Barycentrics;
in int gl_ShadingRateEXT : SV_ShadingRate;
in int2 gl_FragSizeEXT : SV_FragSize;
in int gl_FragInvocationCountEXT : SV_FragInvocationCount;
in bool gl_FragFullyCoveredNV : SV_InnerCoverage;
property bool gl_HelperInvocation { get { return IsHelperLane(); } }

out float4 gl_FragColor : SV_Target;
out float4 gl_FragData[1] : SV_Target;
out float gl_FragDepth : SV_Depth;
out int gl_SampleMask[1] : SV_Coverage;
out int gl_FragStencilRefARB : SV_StencilRef;

static const int gl_ShadingRateFlag2VerticalPixelsEXT = 1;
static const int gl_ShadingRateFlag4VerticalPixelsEXT = 2;
static const int gl_ShadingRateFlag2HorizontalPixelsEXT = 4;
static const int gl_ShadingRateFlag4HorizontalPixelsEXT = 8;

in uint3 gl_GlobalInvocationID : SV_DispatchThreadID;
in uint3 gl_LocalInvocationID : SV_GroupThreadID;
in uint gl_LocalInvocationIndex : SV_GroupIndex;
in uint3 gl_WorkGroupID : SV_GroupID;
property uint3 gl_NumWorkGroups { get { return WorkgroupCount(); } }
property uint3 gl_WorkGroupSize { get { return uint3(WorkgroupSize()); } }
