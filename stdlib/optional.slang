// Values that may be absent.

struct __none_t {}
/// Converts to an empty `Optional` of any type.
static const __none_t none = {};

/// A `T` or nothing. The compiler builds these for `as`, and relies on the order of the fields.
struct Optional<T>
{
    T value;
    bool hasValue;

    __init() { hasValue = false; }
    __implicit_conversion __init(__none_t nothing) { hasValue = false; }
    __implicit_conversion __init(T held) { value = held; hasValue = true; }
    __implicit_conversion __init<let has : bool>(Conditional<T, has> other) { this = other.get(); }

    __implicit_conversion
    __init<U>(Optional<U> other) where T(U) implicit
    {
        hasValue = other.hasValue;
        if (hasValue) value = __convert<T>(other.value);
    }
}

bool operator== <T>(Optional<T> optional, __none_t nothing) { return !optional.hasValue; }
bool operator== <T>(__none_t nothing, Optional<T> optional) { return !optional.hasValue; }
bool operator!= <T>(Optional<T> optional, __none_t nothing) { return optional.hasValue; }
bool operator!= <T>(__none_t nothing, Optional<T> optional) { return optional.hasValue; }

Optional<T> select<T>(bool condition, T whenTrue, __none_t whenFalse) { return select(condition, Optional<T>(whenTrue), Optional<T>()); }
Optional<T> select<T>(bool condition, __none_t whenTrue, T whenFalse) { return select(condition, Optional<T>(), Optional<T>(whenFalse)); }

/// A `T` if `has` is true. Otherwise it takes no space, and no location or binding.
[__builtin("conditional")]
struct Conditional<T, let has : bool>
{
    __init() { if (has) this = __same<This>(__default<T>()); }
    __implicit_conversion __init(T value) { if (has) this = __same<This>(value); }
    __implicit_conversion __init(Optional<T> optional) { if (has) this = __same<This>(optional.value); }
}

extension<T, let has : bool> Conditional<T, has>
{
    Optional<T> get()
    {
        if (has) return Optional<T>(__same<T>(this));
        else return none;
    }

    /// Does nothing unless `has` is true.
    [mutating] void set(T value) { if (has) this = __same<This>(value); }
}

/// Between two types that are one in memory.
[__builtin("same")] To __same<To, From>(From value);
