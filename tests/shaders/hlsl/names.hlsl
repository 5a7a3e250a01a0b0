// buffer 1: i32 5
// expect 0: i32 5 7 3 4 9 12289 3 6 11 0 2 1 3 1
RWStructuredBuffer<int> results : register(u0);

struct Settings { int level; };
ConstantBuffer<Settings> Settings : register(b1);

struct Lamp;
struct Room { Lamp first(); };
struct Lamp { int watts; static Lamp bright() { Lamp made = { 7 }; return made; } };
Lamp Room::first() { return Lamp::bright(); }
struct Desk { Lamp spare; Lamp Lamp; };

namespace shapes { namespace flat { int sides() { return 4; } static const int corners = 9; } }
namespace plane = shapes::flat;
using shapes::flat::corners;

struct Packed { uint low : 10; uint : 2; uint high : 4; uint : 16; static_assert(sizeof(uint) == 4, "a word"); };
_Static_assert(sizeof(Packed) == 4, "one " "word");

template<typename T> struct Box { T held; T get() { return held; } };
template<typename T> struct Double : Box<T> { using Box<T>::get; T twice() { return 2 * get(); } };

template<int Step = 10> int raised(int value, int more = 0);
template<int Step> int raised(int value, int more) { return value + Step + more; }

struct Plain { int of(int value) { return value; } };
struct Halved { int of(int value) { return value / 2; } };
template<class Map> int mapped(int value, Map map = (Plain)0) { return map.of(value); }

template<bool Holds, class T = void> struct When {};
template<class T> struct When<true, T> { using type = T; };
template<class T, typename When<sizeof(T) == 4, bool>::type = true> int words(T) { return 1; }
template<class T, typename When<sizeof(T) == 12, int>::type = 0> int words(T) { return 3; }

int lanes(uint1 one) { return 1; }
int lanes(uint2 two) { return 2; }

static const int nothing;
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; }; //~ warning has no effect

[numthreads(1, 1, 1)]
void main()
{
    unsigned at = 0;
    Room room;
    Desk desk = { 2, 3 };
    Packed packed = { 1, 3 };
    Double<int> pair = { 3 };
    Lamp lamp = lamp = desk.Lamp;
    const auto sides = plane::sides();
    results[at++] = Settings.level;
    results[at++] = room.first().watts;
    results[at++] = lamp.watts;
    results[at++] = sides;
    results[at++] = corners;
    results[at++] = bit_cast<int>(packed);
    auto left = 3, rounds = 0;
    while (int more = left--) rounds += more > 0;
    results[at++] = rounds;
    results[at++] = pair.twice();
    results[at++] = raised(1);
    results[at++] = nothing;
    Halved halved;
    results[at++] = mapped(4, halved);
    results[at++] = words(1.0);
    results[at++] = words(int3(1, 2, 3));
    results[at++] = lanes(left);
}
