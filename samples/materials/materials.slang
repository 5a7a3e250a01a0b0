module materials;

public interface IMaterial
{
    /// The share of the light that goes to the eye.
    float3 reflectance(float3 normal, float3 toLight, float3 toEye);
}

public struct Chalk : IMaterial
{
    float3 albedo;

    public float3 reflectance(float3 normal, float3 toLight, float3 toEye) { return albedo / float.getPi(); }
}

/// Any other material, under a shiny coat.
public struct Varnished<Base : IMaterial> : IMaterial
{
    Base base;
    float gloss;

    public float3 reflectance(float3 normal, float3 toLight, float3 toEye)
    {
        let highlight = pow(saturate(dot(normal, normalize(toLight + toEye))), gloss);
        return base.reflectance(normal, toLight, toEye) + highlight;
    }
}
