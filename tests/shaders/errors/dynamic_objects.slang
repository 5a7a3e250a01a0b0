interface IShape { static int sides(); }
struct Square : IShape { static int sides() { return 4; } }
Texture2D picture;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    createDynamicObject<Square>(0, 1); //~ error is not an interface
    createDynamicObject<IShape>(0, picture); //~ error has no bytes
    IShape.sides(); //~ error nothing here tells which type's `sides` is meant
}
