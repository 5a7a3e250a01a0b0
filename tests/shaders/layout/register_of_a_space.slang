// A space alone chooses the set, and leaves the binding to be found.
// bound 2 0: placed
// bound 2 1: first
// bound 2 2: second
// bound 0 0: block.map

Texture2D first : register(space2);
Texture2D placed : register(t0, space2);
Texture2D second : register(space2);
struct Maps { Texture2D map; }
ParameterBlock<Maps> block;

[shader("fragment")]
float4 paint() : SV_Target { return first.Load(0) + placed.Load(0) + second.Load(0) + block.map.Load(0); }
