module lights;

public struct Arrival
{
    public float3 direction;
    public float3 radiance;
}

public interface ILight
{
    Arrival at(float3 position);
}

public struct Sun : ILight
{
    float3 direction;
    float3 radiance;

    public Arrival at(float3 position) { return { direction, radiance }; }
}

public struct Bulb : ILight
{
    float3 centre;
    float3 intensity;

    public Arrival at(float3 position)
    {
        let offset = centre - position;
        return { normalize(offset), intensity / dot(offset, offset) };
    }
}
