// expect 0: i32 1 20 300 4 21 5 6
RWStructuredBuffer<int> results;
static const int level = 4;

namespace scene
{
    static const int level = 1;
    namespace lights { int count() { return 20 * level; } }
    struct Fog { static int depth() { return 300; } }
}
namespace scene.lights { int total() { return count() + 1; } }
namespace tools { int five() { return 5; } }
namespace more { int six() { return 6; } }
using namespace tools;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    using more;
    results[0] = scene::level;
    results[1] = scene.lights.count();
    results[2] = scene::Fog::depth();
    results[3] = ::level;
    results[4] = scene::lights::total();
    results[5] = five();
    results[6] = six();
}
