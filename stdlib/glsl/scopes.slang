// The scopes and orders that atomics and barriers can be given, as constants. The values are SPIR-V's.

static const int gl_ScopeDevice = 1;
static const int gl_ScopeWorkgroup = 2;
static const int gl_ScopeSubgroup = 3;
static const int gl_ScopeInvocation = 4;
static const int gl_ScopeQueueFamily = 5;

static const int gl_SemanticsRelaxed = 0;
static const int gl_SemanticsAcquire = 0x2;
static const int gl_SemanticsRelease = 0x4;
static const int gl_SemanticsAcquireRelease = 0x8;
static const int gl_SemanticsMakeAvailable = 0x2000;
static const int gl_SemanticsMakeVisible = 0x4000;
static const int gl_SemanticsVolatile = 0x8000;

static const int gl_StorageSemanticsNone = 0;
static const int gl_StorageSemanticsBuffer = 0x40;
static const int gl_StorageSemanticsShared = 0x100;
static const int gl_StorageSemanticsImage = 0x800;
static const int gl_StorageSemanticsOutput = 0x1000;

/// Only Vulkan's memory model has queue families. The whole device includes them.
uint __scope(int scope)
{
    __target_switch
    {
    case vk_mem_model: return uint(scope);
    default: return uint(select(scope == gl_ScopeQueueFamily, gl_ScopeDevice, scope));
    }
}

uint __order(int storage, int semantics)
{
    // Vulkan refuses an order without storage, and storage without an order. Neither orders anything.
    let orders = gl_SemanticsAcquire | gl_SemanticsRelease | gl_SemanticsAcquireRelease;
    let bits = select((storage == 0) | ((semantics & orders) == 0), semantics & gl_SemanticsVolatile, storage | semantics);
    __target_switch
    {
    case vk_mem_model: return uint(bits);
    // The older model has no bits from this one up, and its orders make writes available and visible anyway.
    default: return uint(bits & (gl_StorageSemanticsOutput - 1));
    }
}
