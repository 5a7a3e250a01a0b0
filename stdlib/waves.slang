// Operations across the lanes of a wave (a Vulkan subgroup) or a quad.

uint WaveGetLaneCount() { return spirv_asm { OpCapability GroupNonUniform; result : $$uint = OpLoad builtin(SubgroupSize : uint) }; }
uint WaveGetLaneIndex()
{
    return spirv_asm { OpCapability GroupNonUniform; result : $$uint = OpLoad builtin(SubgroupLocalInvocationId : uint) };
}
uint WaveGetNumWaves() { return spirv_asm { OpCapability GroupNonUniform; result : $$uint = OpLoad builtin(NumSubgroups : uint) }; }
uint WaveGetWaveIndex() { return spirv_asm { OpCapability GroupNonUniform; result : $$uint = OpLoad builtin(SubgroupId : uint) }; }
uint4 WaveGetLaneEqMask()
{
    return spirv_asm { OpCapability GroupNonUniformBallot; result : $$uint4 = OpLoad builtin(SubgroupEqMask : uint4) };
}
uint4 WaveGetLaneGeMask()
{
    return spirv_asm { OpCapability GroupNonUniformBallot; result : $$uint4 = OpLoad builtin(SubgroupGeMask : uint4) };
}
uint4 WaveGetLaneGtMask()
{
    return spirv_asm { OpCapability GroupNonUniformBallot; result : $$uint4 = OpLoad builtin(SubgroupGtMask : uint4) };
}
uint4 WaveGetLaneLeMask()
{
    return spirv_asm { OpCapability GroupNonUniformBallot; result : $$uint4 = OpLoad builtin(SubgroupLeMask : uint4) };
}
uint4 WaveGetLaneLtMask()
{
    return spirv_asm { OpCapability GroupNonUniformBallot; result : $$uint4 = OpLoad builtin(SubgroupLtMask : uint4) };
}

[__spirv("OpGroupNonUniformElect Subgroup")] bool WaveIsFirstLane();
[__spirv("OpGroupNonUniformAll Subgroup $0")] bool WaveActiveAllTrue(bool condition);
[__spirv("OpGroupNonUniformAny Subgroup $0")] bool WaveActiveAnyTrue(bool condition);
/// One bit for each active lane in which the condition holds.
[__spirv("OpGroupNonUniformBallot Subgroup $0")] uint4 WaveActiveBallot(bool condition);
uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
[__spirv("OpGroupNonUniformBallotBitCount Subgroup Reduce $0")] uint _WaveCountBits(uint4 ballot);
[__spirv("OpGroupNonUniformBallotBitCount Subgroup ExclusiveScan $0")] uint __countEarlierLanes(uint4 ballot);
uint WaveActiveCountBits(bool value) { return _WaveCountBits(WaveActiveBallot(value)); }
uint WavePrefixCountBits(bool value) { return __countEarlierLanes(WaveActiveBallot(value)); }
uint WaveMultiPrefixCountBits(bool value, uint4 mask) { return __countEarlierLanes(WaveActiveBallot(value) & mask); }

[__spirv("OpGroupNonUniformAllEqual Subgroup $0")] bool WaveActiveAllEqual<T : __BuiltinType>(T value);
[__spirv("OpGroupNonUniformAllEqual Subgroup $0")] bool WaveActiveAllEqual<T : __BuiltinType, let N : int>(vector<T, N> value);

bool WaveActiveAllEqual<T : __BuiltinType, let R : int, let C : int>(matrix<T, R, C> value)
{
    var equal = true;
    [ForceUnroll] for (int row = 0; row < R; row++) equal &= WaveActiveAllEqual(value[row]);
    return equal;
}

/// The lanes that have the same value as this one.
[__spirv("OpGroupNonUniformPartitionEXT $0")] uint4 WaveMatch<T : __BuiltinType>(T value);
[__spirv("OpGroupNonUniformPartitionEXT $0")]
uint4 WaveMatch<T : __BuiltinType, let N : int>(vector<T, N> value);

uint4 WaveMatch<T : __BuiltinType, let R : int, let C : int>(matrix<T, R, C> value)
{
    var lanes = uint4(~0u);
    [ForceUnroll] for (int row = 0; row < R; row++) lanes &= WaveMatch(value[row]);
    return lanes;
}

[__spirv("OpGroupNonUniformBroadcastFirst Subgroup $0")] T WaveReadLaneFirst<T : __Values>(T value);
[__spirv("OpGroupNonUniformShuffle Subgroup $0 $1")] T __shuffle<T : __Values>(T value, uint lane);
[__spirv("OpGroupNonUniformBroadcast Subgroup $0 $1")] T __broadcast<T : __Values>(T value, uint lane);
T WaveReadLaneAt<T : __Values>(T value, int lane) { return __shuffle(value, uint(lane)); }
T WaveShuffle<T : __Values>(T value, int lane) { return __shuffle(value, uint(lane)); }
/// Like `WaveReadLaneAt`, where every lane asks for the same one.
T WaveBroadcastLaneAt<T : __Values>(T value, int lane) { return __broadcast(value, uint(lane)); }
/// The value of the lane `delta` further on, wrapping around.
[__spirv("OpGroupNonUniformRotateKHR Subgroup $0 $1")] T WaveRotate<T : __Values>(T value, uint delta);
[__spirv("OpGroupNonUniformRotateKHR Subgroup $0 $1 $2")] T WaveClusteredRotate<T : __Values>(T value, uint delta, uint clusterSize);

[__spirv("OpGroupNonUniformQuadBroadcast Subgroup $0 $1")] T QuadReadLaneAt<T : __Values>(T value, uint lane);
[__spirv("OpGroupNonUniformQuadSwap Subgroup $0 0")] T QuadReadAcrossX<T : __Values>(T value);
[__spirv("OpGroupNonUniformQuadSwap Subgroup $0 1")] T QuadReadAcrossY<T : __Values>(T value);
[__spirv("OpGroupNonUniformQuadSwap Subgroup $0 2")] T QuadReadAcrossDiagonal<T : __Values>(T value);
[__spirv("OpGroupNonUniformQuadAllKHR $0 mode:MaximallyReconvergesKHR needs:SPV_KHR_maximal_reconvergence")] bool QuadAll(bool condition);
[__spirv("OpGroupNonUniformQuadAnyKHR $0 mode:MaximallyReconvergesKHR needs:SPV_KHR_maximal_reconvergence")] bool QuadAny(bool condition);

// Over all active lanes.
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveSum<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveProduct<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveMin<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveMax<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveBitAnd<T : __Integers>(T value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveBitAnd<T : __Bits>(T value);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveBitOr<T : __Integers>(T value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveBitOr<T : __Bits>(T value);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveBitXor<T : __Integers>(T value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup Reduce $0 needs:GroupNonUniformArithmetic")]
T WaveActiveBitXor<T : __Bits>(T value);

// Over the active lanes before this one.
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixSum<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixProduct<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixMin<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixMax<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixBitAnd<T : __Integers>(T value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixBitAnd<T : __Bits>(T value);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixBitOr<T : __Integers>(T value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixBitOr<T : __Bits>(T value);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixBitXor<T : __Integers>(T value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup ExclusiveScan $0 needs:GroupNonUniformArithmetic")]
T WavePrefixBitXor<T : __Bits>(T value);

// Over the lanes in `mask`. The masks of the lanes must divide the wave into separate sets.
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup PartitionedReduceEXT $0 $1")]
T WaveMultiSum<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup PartitionedReduceEXT $0 $1")]
T WaveMultiProduct<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup PartitionedReduceEXT $0 $1")]
T WaveMultiMin<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup PartitionedReduceEXT $0 $1")]
T WaveMultiMax<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup PartitionedReduceEXT $0 $1")] T WaveMultiBitAnd<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup PartitionedReduceEXT $0 $1")] T WaveMultiBitAnd<T : __Bits>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup PartitionedReduceEXT $0 $1")] T WaveMultiBitOr<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalOr Subgroup PartitionedReduceEXT $0 $1")] T WaveMultiBitOr<T : __Bits>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup PartitionedReduceEXT $0 $1")] T WaveMultiBitXor<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalXor Subgroup PartitionedReduceEXT $0 $1")] T WaveMultiBitXor<T : __Bits>(T value, uint4 mask);

// Over the lanes in `mask` up to and including this one.
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveSum<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveProduct<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveMin<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveMax<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveBitAnd<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveBitAnd<T : __Bits>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveBitOr<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalOr Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveBitOr<T : __Bits>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveBitXor<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalXor Subgroup PartitionedInclusiveScanEXT $0 $1")]
T WaveMultiPrefixInclusiveBitXor<T : __Bits>(T value, uint4 mask);

// Over the lanes in `mask` before this one.
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveSum<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveProduct<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveMin<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveMax<T : __Numbers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveBitAnd<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveBitAnd<T : __Bits>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveBitOr<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalOr Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveBitOr<T : __Bits>(T value, uint4 mask);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveBitXor<T : __Integers>(T value, uint4 mask);
[__spirv("OpGroupNonUniformLogicalXor Subgroup PartitionedExclusiveScanEXT $0 $1")]
T WaveMultiPrefixExclusiveBitXor<T : __Bits>(T value, uint4 mask);
T WaveMultiPrefixSum<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixExclusiveSum(value, mask); }
T WaveMultiPrefixProduct<T : __Numbers>(T value, uint4 mask) { return WaveMultiPrefixExclusiveProduct(value, mask); }
T WaveMultiPrefixBitAnd<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixExclusiveBitAnd(value, mask); }
T WaveMultiPrefixBitOr<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixExclusiveBitOr(value, mask); }
T WaveMultiPrefixBitXor<T : __Integers>(T value, uint4 mask) { return WaveMultiPrefixExclusiveBitXor(value, mask); }

/// A set of the first 32 lanes. Votes and reads ignore it, and go over the active lanes.
typealias WaveMask = uint;

WaveMask WaveGetActiveMask() { return WaveActiveBallot(true).x; }
WaveMask WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
bool WaveMaskIsFirstLane(WaveMask mask) { return WaveIsFirstLane(); }
bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveActiveAllTrue(condition); }
bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveActiveAnyTrue(condition); }
WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x; }
uint WaveMaskCountBits(WaveMask mask, bool value) { return WaveActiveCountBits(value); }
uint WaveMaskPrefixCountBits(WaveMask mask, bool value) { return WavePrefixCountBits(value); }
T WaveMaskReadLaneFirst<T : __Values>(WaveMask mask, T value) { return WaveReadLaneFirst(value); }
T WaveMaskReadLaneAt<T : __Values>(WaveMask mask, T value, int lane) { return WaveReadLaneAt(value, lane); }
T WaveMaskShuffle<T : __Values>(WaveMask mask, T value, int lane) { return WaveShuffle(value, lane); }
T WaveMaskBroadcastLaneAt<T : __Values>(WaveMask mask, T value, int lane) { return WaveBroadcastLaneAt(value, lane); }
bool WaveMaskAllEqual<T : __BuiltinType>(WaveMask mask, T value) { return WaveActiveAllEqual(value); }
bool WaveMaskAllEqual<T : __BuiltinType, let N : int>(WaveMask mask, vector<T, N> value) { return WaveActiveAllEqual(value); }
bool WaveMaskAllEqual<T : __BuiltinType, let R : int, let C : int>(WaveMask mask, matrix<T, R, C> value)
{
    return WaveActiveAllEqual(value);
}
WaveMask WaveMaskMatch<T : __BuiltinType>(WaveMask mask, T value) { return WaveMatch(value).x; }
WaveMask WaveMaskMatch<T : __BuiltinType, let N : int>(WaveMask mask, vector<T, N> value) { return WaveMatch(value).x; }
WaveMask WaveMaskMatch<T : __BuiltinType, let R : int, let C : int>(WaveMask mask, matrix<T, R, C> value) { return WaveMatch(value).x; }
T WaveMaskSum<T : __Numbers>(WaveMask mask, T value) { return WaveMultiSum(value, uint4(mask, 0, 0, 0)); }
T WaveMaskProduct<T : __Numbers>(WaveMask mask, T value) { return WaveMultiProduct(value, uint4(mask, 0, 0, 0)); }
T WaveMaskMin<T : __Numbers>(WaveMask mask, T value) { return WaveMultiMin(value, uint4(mask, 0, 0, 0)); }
T WaveMaskMax<T : __Numbers>(WaveMask mask, T value) { return WaveMultiMax(value, uint4(mask, 0, 0, 0)); }
T WaveMaskBitAnd<T : __Integers>(WaveMask mask, T value) { return WaveMultiBitAnd(value, uint4(mask, 0, 0, 0)); }
T WaveMaskBitOr<T : __Integers>(WaveMask mask, T value) { return WaveMultiBitOr(value, uint4(mask, 0, 0, 0)); }
T WaveMaskBitXor<T : __Integers>(WaveMask mask, T value) { return WaveMultiBitXor(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixSum<T : __Numbers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveSum(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixProduct<T : __Numbers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveProduct(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixMin<T : __Numbers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveMin(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixMax<T : __Numbers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveMax(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixBitAnd<T : __Integers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveBitAnd(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixBitOr<T : __Integers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveBitOr(value, uint4(mask, 0, 0, 0)); }
T WaveMaskPrefixBitXor<T : __Integers>(WaveMask mask, T value) { return WaveMultiPrefixExclusiveBitXor(value, uint4(mask, 0, 0, 0)); }
