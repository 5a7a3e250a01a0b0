// device lacks: Footprint
// once: OpImageSampleFootprintNV .* Lod 
// once: OpImageSampleFootprintNV .* Bias\|MinLod
// once: OpImageSampleFootprintNV .* Grad\|MinLod
Texture2D plane; Texture3D volume; SamplerState s;

[shader("fragment")]
uint4 main(float3 p : POSITION) : SV_Target
{
    TextureFootprint2D a = plane.queryFootprintCoarseLevel(1, s, p.xy, 2);
    TextureFootprint3D b = volume.queryFootprintFineBiasClamp(2, s, p, 1, 3);
    let c = plane.queryFootprintCoarseGradClamp(1, s, p.xy, p.yz, p.zx, 1);
    let d = plane.queryFootprintFine(1, s, p.xy);
    return uint4(a.anchor + c.mask, b.offset.z + b.lod, d.isSingleLevel ? d.granularity : 0);
}
