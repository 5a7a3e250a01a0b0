module lanes;
in uint3 thread : SV_DispatchThreadID;
public uint ownLane() { return thread.x; }
