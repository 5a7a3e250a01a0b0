struct Node { float weight; StructuredBuffer<Node> children; }
StructuredBuffer<Node> roots; //~ error contains itself

[shader("fragment")]
float4 paint() : SV_Target { return roots[0].children[0].weight; }
