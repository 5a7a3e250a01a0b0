interface IShape { static const int corners; }
struct Triangle : IShape { static const float corners = 3; } //~ error its type is `float`, not `int`
