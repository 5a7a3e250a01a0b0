[shader("fragment")]
float4 misspelt(float4 at : SV_Postion) : SV_Target { return at; } //~ error SV_Position

[shader("vertex")]
float4 wrongStage(bool front : SV_IsFrontFace) : SV_Position { return front; } //~ error SV_IsFrontFace

[shader("compute"), numthreads(1, 1, 1)]
void wrongType(float4x4 id : SV_GroupID) {} //~ error SV_GroupID

[shader("fragment")]
void oneTargetTwice(out float4 a : SV_Target,
                    out float4 b : SV_Target0) { a = 0; b = 1; } //~ error `a`

[shader("fragment")]
void twoDepths(out float a : SV_Depth,
               out float b : SV_DepthLessEqual) { a = 0; b = 1; } //~ error depth
