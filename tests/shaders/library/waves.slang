// has: OpCapability GroupNonUniformArithmetic
// device lacks: subgroup_partitioned
// has: OpGroupNonUniformSMax
// has: PartitionedExclusiveScan
RWStructuredBuffer<uint> words;

[shader("compute"), numthreads(4, 4, 1)]
void main(uint i : SV_GroupIndex)
{
    let same = WaveMatch(i & 1);
    uint sum = WaveGetLaneIndex() + WaveGetLaneCount() + WaveGetNumWaves() + WaveGetLaneLtMask().x + WaveIsFirstLane();
    sum += WaveActiveSum(i) + WavePrefixProduct(i) + WaveActiveBitOr(i) + uint(WaveActiveMin(float2(i)).y) + WaveActiveMax(int(i));
    sum += WaveActiveCountBits(i > 1) + WavePrefixCountBits(i > 2) + WaveActiveAllTrue(i > 3) + WaveActiveAllEqual(float2x2(i));
    sum += WaveReadLaneAt(i, 1) + WaveReadLaneFirst(i) + WaveBroadcastLaneAt(i, 2) + WaveRotate(i, 1) + WaveClusteredRotate(i, 1, 4);
    sum += WaveMultiSum(i, same) + WaveMultiPrefixBitXor(i, same) + WaveMaskMax(3, i) + uint(WaveActiveSum(float2x2(i))[0][1]);
    sum += QuadReadAcrossX(i) + QuadReadLaneAt(i, 2) + QuadAny(i > 1) + getRealtimeClockLow() + WorkgroupCount().x;
    words[i] = sum;
}
