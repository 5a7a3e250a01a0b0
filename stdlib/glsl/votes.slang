// The votes of GLSL 460, and the ballots that came before subgroups, whose masks hold 64 invocations.

bool anyInvocation(bool condition) { return subgroupAny(condition); }
bool allInvocations(bool condition) { return subgroupAll(condition); }
bool allInvocationsEqual(bool condition) { return subgroupAllEqual(condition); }
bool anyInvocationARB(bool condition) { return subgroupAny(condition); }
bool allInvocationsARB(bool condition) { return subgroupAll(condition); }
bool allInvocationsEqualARB(bool condition) { return subgroupAllEqual(condition); }

uint64_t ballotARB(bool condition) { return packUint2x32(subgroupBallot(condition).xy); }
T readInvocationARB<T : __Numbers>(T value, uint id) { return subgroupShuffle(value, id); }
T readFirstInvocationARB<T : __Numbers>(T value) { return subgroupBroadcastFirst(value); }

property uint gl_SubGroupSizeARB { get { return gl_SubgroupSize; } }
property uint gl_SubGroupInvocationARB { get { return gl_SubgroupInvocationID; } }
property uint64_t gl_SubGroupEqMaskARB { get { return packUint2x32(gl_SubgroupEqMask.xy); } }
property uint64_t gl_SubGroupGeMaskARB { get { return packUint2x32(gl_SubgroupGeMask.xy); } }
property uint64_t gl_SubGroupGtMaskARB { get { return packUint2x32(gl_SubgroupGtMask.xy); } }
property uint64_t gl_SubGroupLeMaskARB { get { return packUint2x32(gl_SubgroupLeMask.xy); } }
property uint64_t gl_SubGroupLtMaskARB { get { return packUint2x32(gl_SubgroupLtMask.xy); } }
