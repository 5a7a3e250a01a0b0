// Operations across the invocations of a subgroup or a quad.

property uint gl_SubgroupSize { get { return WaveGetLaneCount(); } }
property uint gl_SubgroupInvocationID { get { return WaveGetLaneIndex(); } }
property uint gl_NumSubgroups { get { return WaveGetNumWaves(); } }
property uint gl_SubgroupID { get { return WaveGetWaveIndex(); } }
property uint4 gl_SubgroupEqMask { get { return WaveGetLaneEqMask(); } }
property uint4 gl_SubgroupGeMask { get { return WaveGetLaneGeMask(); } }
property uint4 gl_SubgroupGtMask { get { return WaveGetLaneGtMask(); } }
property uint4 gl_SubgroupLeMask { get { return WaveGetLaneLeMask(); } }
property uint4 gl_SubgroupLtMask { get { return WaveGetLaneLtMask(); } }

[__spirv("OpGroupNonUniformElect Subgroup")] bool subgroupElect();
[__spirv("OpGroupNonUniformAll Subgroup $0")] bool subgroupAll(bool condition);
[__spirv("OpGroupNonUniformAny Subgroup $0")] bool subgroupAny(bool condition);
bool subgroupAllEqual<T : __BuiltinType>(T value) { return WaveActiveAllEqual(value); }
bool subgroupAllEqual<T : __BuiltinType, let N : int>(vector<T, N> value) { return WaveActiveAllEqual(value); }

[__spirv("OpGroupNonUniformBallot Subgroup $0")] uint4 subgroupBallot(bool condition);
[__spirv("OpGroupNonUniformInverseBallot Subgroup $0")] bool subgroupInverseBallot(uint4 ballot);
[__spirv("OpGroupNonUniformBallotBitExtract Subgroup $0 $1")] bool subgroupBallotBitExtract(uint4 ballot, uint index);
[__spirv("OpGroupNonUniformBallotBitCount Subgroup Reduce $0")] uint subgroupBallotBitCount(uint4 ballot);
[__spirv("OpGroupNonUniformBallotBitCount Subgroup InclusiveScan $0")] uint subgroupBallotInclusiveBitCount(uint4 ballot);
[__spirv("OpGroupNonUniformBallotBitCount Subgroup ExclusiveScan $0")] uint subgroupBallotExclusiveBitCount(uint4 ballot);
[__spirv("OpGroupNonUniformBallotFindLSB Subgroup $0")] uint subgroupBallotFindLSB(uint4 ballot);
[__spirv("OpGroupNonUniformBallotFindMSB Subgroup $0")] uint subgroupBallotFindMSB(uint4 ballot);

[__spirv("OpGroupNonUniformBroadcastFirst Subgroup $0")] T subgroupBroadcastFirst<T : __Values>(T value);
[__spirv("OpGroupNonUniformBroadcast Subgroup $0 $1")] T subgroupBroadcast<T : __Values>(T value, uint id);
[__spirv("OpGroupNonUniformShuffle Subgroup $0 $1")] T subgroupShuffle<T : __Values>(T value, uint id);
[__spirv("OpGroupNonUniformShuffleXor Subgroup $0 $1")] T subgroupShuffleXor<T : __Values>(T value, uint mask);
[__spirv("OpGroupNonUniformShuffleUp Subgroup $0 $1")] T subgroupShuffleUp<T : __Values>(T value, uint delta);
[__spirv("OpGroupNonUniformShuffleDown Subgroup $0 $1")] T subgroupShuffleDown<T : __Values>(T value, uint delta);
[__spirv("OpGroupNonUniformQuadBroadcast Subgroup $0 $1")] T subgroupQuadBroadcast<T : __Values>(T value, uint id);
[__spirv("OpGroupNonUniformQuadSwap Subgroup $0 0")] T subgroupQuadSwapHorizontal<T : __Values>(T value);
[__spirv("OpGroupNonUniformQuadSwap Subgroup $0 1")] T subgroupQuadSwapVertical<T : __Values>(T value);
[__spirv("OpGroupNonUniformQuadSwap Subgroup $0 2")] T subgroupQuadSwapDiagonal<T : __Values>(T value);
[__spirv("OpGroupNonUniformQuadAllKHR")] bool subgroupQuadAll(bool condition);
[__spirv("OpGroupNonUniformQuadAnyKHR")] bool subgroupQuadAny(bool condition);
T subgroupRotate<T : __Values>(T value, uint delta) { return WaveRotate(value, delta); }
T subgroupClusteredRotate<T : __Values>(T value, uint delta, uint size) { return WaveClusteredRotate(value, delta, size); }

[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup Reduce $0")] T subgroupAdd<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup InclusiveScan $0")] T subgroupInclusiveAdd<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup ExclusiveScan $0")] T subgroupExclusiveAdd<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFAdd|OpGroupNonUniformIAdd Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredAdd<T : __Numbers>(T value, uint size);

[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup Reduce $0")] T subgroupMul<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup InclusiveScan $0")] T subgroupInclusiveMul<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup ExclusiveScan $0")] T subgroupExclusiveMul<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMul|OpGroupNonUniformIMul Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredMul<T : __Numbers>(T value, uint size);

[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup Reduce $0")] T subgroupMin<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup InclusiveScan $0")]
T subgroupInclusiveMin<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup ExclusiveScan $0")]
T subgroupExclusiveMin<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMin|OpGroupNonUniformSMin|OpGroupNonUniformUMin Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredMin<T : __Numbers>(T value, uint size);

[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup Reduce $0")] T subgroupMax<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup InclusiveScan $0")]
T subgroupInclusiveMax<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup ExclusiveScan $0")]
T subgroupExclusiveMax<T : __Numbers>(T value);
[__spirv("OpGroupNonUniformFMax|OpGroupNonUniformSMax|OpGroupNonUniformUMax Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredMax<T : __Numbers>(T value, uint size);

[__spirv("OpGroupNonUniformBitwiseAnd Subgroup Reduce $0")] T subgroupAnd<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup InclusiveScan $0")] T subgroupInclusiveAnd<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup ExclusiveScan $0")] T subgroupExclusiveAnd<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseAnd Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredAnd<T : __Integers>(T value, uint size);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup Reduce $0")] bool subgroupAnd(bool value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup InclusiveScan $0")] bool subgroupInclusiveAnd(bool value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup ExclusiveScan $0")] bool subgroupExclusiveAnd(bool value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
bool subgroupClusteredAnd(bool value, uint size);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup Reduce $0")] vector<bool, N> subgroupAnd<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup InclusiveScan $0")] vector<bool, N> subgroupInclusiveAnd<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup ExclusiveScan $0")] vector<bool, N> subgroupExclusiveAnd<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalAnd Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
vector<bool, N> subgroupClusteredAnd<let N : int>(vector<bool, N> value, uint size);

[__spirv("OpGroupNonUniformBitwiseOr Subgroup Reduce $0")] T subgroupOr<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup InclusiveScan $0")] T subgroupInclusiveOr<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup ExclusiveScan $0")] T subgroupExclusiveOr<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseOr Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredOr<T : __Integers>(T value, uint size);
[__spirv("OpGroupNonUniformLogicalOr Subgroup Reduce $0")] bool subgroupOr(bool value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup InclusiveScan $0")] bool subgroupInclusiveOr(bool value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup ExclusiveScan $0")] bool subgroupExclusiveOr(bool value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
bool subgroupClusteredOr(bool value, uint size);
[__spirv("OpGroupNonUniformLogicalOr Subgroup Reduce $0")] vector<bool, N> subgroupOr<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup InclusiveScan $0")] vector<bool, N> subgroupInclusiveOr<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup ExclusiveScan $0")] vector<bool, N> subgroupExclusiveOr<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalOr Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
vector<bool, N> subgroupClusteredOr<let N : int>(vector<bool, N> value, uint size);

[__spirv("OpGroupNonUniformBitwiseXor Subgroup Reduce $0")] T subgroupXor<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup InclusiveScan $0")] T subgroupInclusiveXor<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup ExclusiveScan $0")] T subgroupExclusiveXor<T : __Integers>(T value);
[__spirv("OpGroupNonUniformBitwiseXor Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
T subgroupClusteredXor<T : __Integers>(T value, uint size);
[__spirv("OpGroupNonUniformLogicalXor Subgroup Reduce $0")] bool subgroupXor(bool value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup InclusiveScan $0")] bool subgroupInclusiveXor(bool value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup ExclusiveScan $0")] bool subgroupExclusiveXor(bool value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
bool subgroupClusteredXor(bool value, uint size);
[__spirv("OpGroupNonUniformLogicalXor Subgroup Reduce $0")] vector<bool, N> subgroupXor<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup InclusiveScan $0")] vector<bool, N> subgroupInclusiveXor<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup ExclusiveScan $0")] vector<bool, N> subgroupExclusiveXor<let N : int>(vector<bool, N> value);
[__spirv("OpGroupNonUniformLogicalXor Subgroup ClusteredReduce $0 $1 needs:GroupNonUniformClustered")]
vector<bool, N> subgroupClusteredXor<let N : int>(vector<bool, N> value, uint size);

property uint gl_SMIDNV
{
    get { return spirv_asm { result : $$uint = OpLoad builtin(SMIDNV : uint) }; }
}
property uint gl_SMCountNV
{
    get { return spirv_asm { result : $$uint = OpLoad builtin(SMCountNV : uint) }; }
}
property uint gl_WarpIDNV
{
    get { return spirv_asm { result : $$uint = OpLoad builtin(WarpIDNV : uint) }; }
}
property uint gl_WarpsPerSMNV
{
    get { return spirv_asm { result : $$uint = OpLoad builtin(WarpsPerSMNV : uint) }; }
}
