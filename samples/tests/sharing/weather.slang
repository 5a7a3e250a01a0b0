// What `ground.slang` and `water.slang` both import, for `sharing.rs`.

/// What falls.
enum Fall : uint
{
    None,
    /// In drops.
    Rain = 4,
    Snow,
    Sleet = Rain,
}

static const int MOST_GUSTS = 2;
static const float2x2 turn = { 0, -1, 1, 0.1 };
static const half calm[2] = { 1, -2 };
namespace limits { static const bool isWet = true; static const Fall worst = Fall.Snow; static const float far = 1.0 / 0.0; }

struct Gust { float2 towards; }

/// The sky's state.
/// ```
/// Weather now;
/// ```
struct Weather
{
    /// Of the moment.
    Fall fall;
    Gust gusts[MOST_GUSTS];
}
