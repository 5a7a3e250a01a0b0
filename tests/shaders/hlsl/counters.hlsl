// count: 3
// buffer 0: u32 0
// buffer 1: u32 1 2 3
// buffer 3: u32 0
// buffer 2: u32 10
// buffer 5: u32 3
// expect 2: u32 13
// expect 5: u32 0
// bound 0 2: kept.counter
// bound 0 5: waiting.counter
// lacks: plain.counter
[[vk::binding(0)]] RWStructuredBuffer<uint> kept;
[[vk::binding(1), vk::counter_binding(5)]] ConsumeStructuredBuffer<uint> waiting;
[[vk::binding(3)]] RWStructuredBuffer<uint> plain;

void keep(RWStructuredBuffer<uint> list, uint value) { list[list.IncrementCounter()] = value; }

[numthreads(1, 1, 1)]
void main() { keep(kept, waiting.Consume() + plain[0]); }
