// buffer 0: i32 8 1
// expect 0: i32 8 1
RWStructuredBuffer<int> cells;

[ForceInline]
void search(bool skips, bool stops)
{
    for (int i = 0; i < 3; i++)
    {
        switch ((i << (cells[0] & 7)) & 3)
        {
        case 0:
            switch (max(cells[0], i) & 3)
            {
            default:
                {}
            case 2:
                if (skips) continue;
                break;
            }
            int turns = 0;
            do
            {
                cells[0] = ++turns;
                if (stops) return;
            } while (turns < 1);
        }
    }
}

[shader("compute"), numthreads(1, 1, 1)]
void main() { search(cells[1] == 1, cells[2] == 0); }
