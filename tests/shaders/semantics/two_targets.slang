// once: Location 0
// once: Location 3
struct Colours { float4 both : SV_Target0, SV_Target3; }

[shader("fragment")]
Colours paint() { return { float4(1) }; }
