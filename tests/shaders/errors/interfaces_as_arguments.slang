[anyValueSize(40000)] interface IHuge {} //~ error from 0 to 32767 bytes
interface IShape { int area(); }
int measure<T : IShape>(T shape) { return shape.area(); }
ByteAddressBuffer bytes;

void misuse(IShape shape)
{
    measure<IShape>(shape); //~ error must be one type
    bytes.Load<IShape>(0); //~ error bytes can't be read as a `IShape`
    bit_cast<IShape>(uint4(0)); //~ error bytes can't be read as a `IShape`
}
