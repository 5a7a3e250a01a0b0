// once: OpExecutionMode .* DepthGreater
// once: OpExecutionMode .* DepthReplacing
// once: OpDecorate %\d+ Flat
[shader("fragment")]
float push(nointerpolation uint layer) : SV_DepthGreaterEqual { return layer * 0.25; }
