interface IShape { static const int corners; }
struct Square : IShape { static const int2 corners = 4; } //~ error its type is `int2`, not `int`

interface IGroup { associatedtype Element; static const This unit; static const Element first; }
struct Turns : IGroup { typealias Element = float; static const Turns unit = {}; static const float first = 0; }
struct Row<let N : int> : IGroup { typealias Element = vector<int, N>; static const Row<N> unit = {}; static const vector<int, N> first = 0; }
struct Flips : IGroup { typealias Element = bool; static const Turns unit = {}; static const bool first = true; } //~ error its type is `Turns`, not `Flips`
