struct Node { float weight; StructuredBuffer<Node> children; } //~ error contains itself
StructuredBuffer<Node> roots;

[shader("fragment")]
float4 paint() : SV_Target { return roots[0].children[0].weight; }
