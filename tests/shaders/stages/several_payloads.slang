// Several payload parameters are the fields of one payload.
// twice: OpVariable .* IncomingRayPayloadKHR

[shader("miss")] void missed(inout float3 colour, out float distance) { colour *= 0.5; distance = -1; }

[shader("closesthit")]
void hit(inout float3 colour, BuiltInTriangleIntersectionAttributes where, out float distance)
{
    colour.xy *= where.barycentrics;
    distance = RayTCurrent();
}
