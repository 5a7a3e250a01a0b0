// An instance's number travels as an integer, whatever its type is here.
// lacks: InterpolateAt
[shader("fragment")]
float4 main(float instance : SV_InstanceID) : SV_Target { return EvaluateAttributeAtCentroid(instance) * 0.5; }
