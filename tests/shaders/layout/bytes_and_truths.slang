// args: -fvk-use-c-layout
// A `bool` in a byte is chosen and compared as an 8-bit number, which storing alone doesn't allow.
// buffer 0: u32 0x0107
// expect 0: u32 0x0008
struct Cell { uint8_t level; bool isLit; }
RWStructuredBuffer<Cell> cells;

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    cells[0].level = uint8_t(uint(cells[0].level) + 1);
    cells[0].isLit = !cells[0].isLit;
}
