// Modules, included files and namespaces are numbered breadth first, as slangc numbers them.
// args: -I imported
// bound 0 0: top
// bound 0 1: first
// bound 0 2: reopened
// bound 0 3: second
// bound 0 4: partMap
// bound 0 5: deep
// bound 0 6: nearMap
// bound 0 7: besideMap
// bound 0 8: farMap
module order_of_parameters;

__include part;
import near;
import beside;

namespace early
{
    namespace inner { Texture2D deep; }
    Texture2D first;
}
namespace late { Texture2D second; }
namespace early { Texture2D reopened; }
Texture2D top;

[shader("fragment")]
float4 paint() : SV_Target
{
    float4 spaced = early.inner.deep.Load(0) + early.first.Load(0) + early.reopened.Load(0) + late.second.Load(0);
    return spaced + top.Load(0) + partMap.Load(0) + besideMap.Load(0) + fromNear();
}
