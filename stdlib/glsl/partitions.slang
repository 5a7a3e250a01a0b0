// Reductions and scans within the parts of a subgroup. `part` has a bit for each invocation in the caller's part.

/// The invocations that have the same value.
[__spirv("OpGroupNonUniformPartitionEXT")] uint4 subgroupPartitionNV<T : __Values>(T value);

T subgroupPartitionedAddNV<T : __Numbers>(T value, uint4 part) { return WaveMultiSum(value, part); }
T subgroupPartitionedMulNV<T : __Numbers>(T value, uint4 part) { return WaveMultiProduct(value, part); }
T subgroupPartitionedMinNV<T : __Numbers>(T value, uint4 part) { return WaveMultiMin(value, part); }
T subgroupPartitionedMaxNV<T : __Numbers>(T value, uint4 part) { return WaveMultiMax(value, part); }
T subgroupPartitionedAndNV<T : __Integers>(T value, uint4 part) { return WaveMultiBitAnd(value, part); }
T subgroupPartitionedAndNV<T : __Bits>(T value, uint4 part) { return WaveMultiBitAnd(value, part); }
T subgroupPartitionedOrNV<T : __Integers>(T value, uint4 part) { return WaveMultiBitOr(value, part); }
T subgroupPartitionedOrNV<T : __Bits>(T value, uint4 part) { return WaveMultiBitOr(value, part); }
T subgroupPartitionedXorNV<T : __Integers>(T value, uint4 part) { return WaveMultiBitXor(value, part); }
T subgroupPartitionedXorNV<T : __Bits>(T value, uint4 part) { return WaveMultiBitXor(value, part); }

T subgroupPartitionedInclusiveAddNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixInclusiveSum(value, part); }
T subgroupPartitionedInclusiveMulNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixInclusiveProduct(value, part); }
T subgroupPartitionedInclusiveMinNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixInclusiveMin(value, part); }
T subgroupPartitionedInclusiveMaxNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixInclusiveMax(value, part); }
T subgroupPartitionedInclusiveAndNV<T : __Integers>(T value, uint4 part) { return WaveMultiPrefixInclusiveBitAnd(value, part); }
T subgroupPartitionedInclusiveAndNV<T : __Bits>(T value, uint4 part) { return WaveMultiPrefixInclusiveBitAnd(value, part); }
T subgroupPartitionedInclusiveOrNV<T : __Integers>(T value, uint4 part) { return WaveMultiPrefixInclusiveBitOr(value, part); }
T subgroupPartitionedInclusiveOrNV<T : __Bits>(T value, uint4 part) { return WaveMultiPrefixInclusiveBitOr(value, part); }
T subgroupPartitionedInclusiveXorNV<T : __Integers>(T value, uint4 part) { return WaveMultiPrefixInclusiveBitXor(value, part); }
T subgroupPartitionedInclusiveXorNV<T : __Bits>(T value, uint4 part) { return WaveMultiPrefixInclusiveBitXor(value, part); }

T subgroupPartitionedExclusiveAddNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixExclusiveSum(value, part); }
T subgroupPartitionedExclusiveMulNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixExclusiveProduct(value, part); }
T subgroupPartitionedExclusiveMinNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixExclusiveMin(value, part); }
T subgroupPartitionedExclusiveMaxNV<T : __Numbers>(T value, uint4 part) { return WaveMultiPrefixExclusiveMax(value, part); }
T subgroupPartitionedExclusiveAndNV<T : __Integers>(T value, uint4 part) { return WaveMultiPrefixExclusiveBitAnd(value, part); }
T subgroupPartitionedExclusiveAndNV<T : __Bits>(T value, uint4 part) { return WaveMultiPrefixExclusiveBitAnd(value, part); }
T subgroupPartitionedExclusiveOrNV<T : __Integers>(T value, uint4 part) { return WaveMultiPrefixExclusiveBitOr(value, part); }
T subgroupPartitionedExclusiveOrNV<T : __Bits>(T value, uint4 part) { return WaveMultiPrefixExclusiveBitOr(value, part); }
T subgroupPartitionedExclusiveXorNV<T : __Integers>(T value, uint4 part) { return WaveMultiPrefixExclusiveBitXor(value, part); }
T subgroupPartitionedExclusiveXorNV<T : __Bits>(T value, uint4 part) { return WaveMultiPrefixExclusiveBitXor(value, part); }
