import far;

public Texture2D nearMap;
public float4 fromNear() { return nearMap.Load(0) + farMap.Load(0); }
