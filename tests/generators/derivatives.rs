//! Differentiable programs in `double`. Each writes its gradient three times: by central differences, forward and backward.

use fastrand::Rng;

pub const INPUTS: usize = 4;
/// For each input: differences over a short step and a longer one, then the two derivatives.
pub const COLUMNS: usize = 4;

const PRELUDE: &str = "
struct State : IDifferentiable
{
    double x; double2 y; int count;
    [Differentiable] __init(double first, double2 second) { x = first; y = second; count = 1; }
    [Differentiable] [mutating] void nudge(double by) { x = limit(x * by + y.x); count++; }
    property double sum { [Differentiable] get { return x + y.y; } [Differentiable] set { x = newValue - y.y; } }
}
interface IShape : IDifferentiable { [Differentiable] double area(double scale); }
struct Square : IShape { double side; [Differentiable] double area(double scale) { return side * side * scale; } }
struct Strip : IShape { int id; double2 size; [Differentiable] double area(double scale) { return size.x * size.y + scale; } }
[Differentiable] double areaOf(bool isSquare, double a, double2 v)
{
    IShape shape = Strip(1, v);
    if (isSquare) shape = Square(a);
    return shape.area(a);
}
[Differentiable] T limit<T : __BuiltinFloatingPointType>(T x) { return x / (T(1) + x * x * T(0.125)); }
[Differentiable] double2 limit(double2 v) { return v / (1 + dot(v, v) * 0.125); }
[Differentiable] double apply<F : IDifferentiableFunc<double, double>>(F f, double x) { return f(f(x)); }

[ForwardDerivative(squareForward)] [BackwardDerivative(squareBackward)] double square(double x) { return x * x; }
[Differentiable] DifferentialPair<double> squareForward(DifferentialPair<double> x) { return diffPair(x.p * x.p, 2 * x.p * x.d); }
void squareBackward(inout DifferentialPair<double> x, double d) { x = diffPair(x.p, 2 * x.p * d); }
[Differentiable] [ForwardDerivative(scaleForward)] void scale(inout double x, double by) { x *= by; }
void scaleForward(inout DifferentialPair<double> x, DifferentialPair<double> by) { x = diffPair(x.p * by.p, x.d * by.p + x.p * by.d); }
[PrimalSubstitute(thirdAgain)] double third(double x) { return x / 3; }
[Differentiable] double thirdAgain(double x) { return (x + x) / 6; }
";

const ENTRY: &str = "
RWStructuredBuffer<double> cells;
[Differentiable] double whole(double x[4], int n)
{
    var state = State(x[2], double2(x[3], x[0]));
    double extra;
    let result = LAST(x[0], double2(x[1], x[2]), state, extra, n);
    return result + 0.5 * extra + state.sum - state.y.x;
}
[shader(\"compute\")] [numthreads(1, 1, 1)]
void main()
{
    double x[4] = { cells[0], cells[1], cells[2], cells[3] };
    let n = int(cells[4]);
    var gradient = diffPair(x);
    bwd_diff(whole)(gradient, n, 1);
    for (int i = 0; i < int(cells[5]); i++)
    {
        double direction[4] = {};
        direction[i] = 1;
        for (int j = 0; j < int(cells[5]); j++)
        {
            let step = (j < 2 ? 1e-6l : 1e-5l) * (1 - j % 2 * 2);
            var moved = x;
            moved[i] += step;
            cells[8 + 4 * i + j / 2] += whole(moved, n) / (2 * step);
        }
        cells[10 + 4 * i] = fwd_diff(whole)(diffPair(x, direction), n).d;
        cells[11 + 4 * i] = gradient.d[i];
    }
}
";

/// Where the results start, among the buffer's doubles.
pub const FIRST_RESULT: usize = 8;

struct Writer {
    rng: Rng,
    /// How many functions are finished, and so can be called.
    functions: usize,
    /// The counters of the loops around.
    counters: Vec<String>,
    names: usize,
    /// Calls make the program grow fast, so there are only so many.
    calls_left: usize,
}

pub fn shader(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), functions: 0, counters: Vec::new(), names: 0, calls_left: 0 };
    let mut source = PRELUDE.to_owned();
    for _ in 0..writer.rng.usize(1..=3) {
        source += &writer.function();
    }
    source + &ENTRY.replace("LAST", &format!("f{}", writer.functions - 1))
}

/// What the buffer starts with.
pub fn inputs(seed: u64) -> Vec<f64> {
    let mut rng = Rng::with_seed(!seed);
    let mut cells: Vec<_> = (0..INPUTS).map(|_| rng.f64() * 4.0 - 2.0).collect();
    cells.extend([f64::from(rng.u8(0..4)), INPUTS as f64]);
    cells.resize(FIRST_RESULT + INPUTS * COLUMNS, 0.0);
    cells
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn function(&mut self) -> String {
        self.calls_left = 2;
        let preference = self.pick(&["", "", "[PreferRecompute]", "[PreferCheckpoint]", "[ForceInline]"]);
        let (body, result) = (self.statements(2, 4), self.scalar(2));
        self.functions += 1;
        format!(
            "[Differentiable] {preference} double f{}(double a, double2 v, inout State s, out double o, int n)\n{{\n\
             double b = a - v.y; o = v.x; double row[3] = {{ a, s.x, 0.25 }}; var m = double2x2(v, a, 0.5);\n\
             {body}return {result} + b + row[n % 3] + m[1][0];\n}}\n",
            self.functions - 1
        )
    }

    fn constant(&mut self) -> String {
        format!("({:.4}l)", self.rng.f64() * 3.0 - 1.5)
    }

    fn integer(&mut self) -> String {
        let counter = self.rng.choice(&self.counters).cloned().unwrap_or("n".into());
        self.pick(&["C", "C", "(C + n)", "s.count"]).replace('C', &counter)
    }

    fn place(&mut self) -> String {
        let places =
            ["a", "b", "b", "o", "v.x", "v[$I % 2]", "s.x", "s.y.y", "s.sum", "row[1]", "row[$I % 3]", "m[$I % 2][1]"];
        self.fill_in(&places, 0)
    }

    /// In a pattern, `$S` stands for a scalar, `$V` for a vector, `$I` for an integer, `$K` for a constant, `$Q` for a
    /// condition and `$P` for a place.
    fn fill_in(&mut self, patterns: &[&'static str], depth: u32) -> String {
        let pattern = self.pick(patterns);
        let mut pieces = pattern.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (hole, rest) in pieces.map(|piece| piece.split_at(1)) {
            text += &match hole {
                "S" => self.scalar(depth),
                "V" => self.vector(depth),
                "I" => self.integer(),
                "K" => self.constant(),
                "Q" => self.condition(),
                _ => self.place(),
            };
            text += rest;
        }
        text
    }

    fn scalar(&mut self, depth: u32) -> String {
        #[rustfmt::skip]
        let patterns = [
            "($S + $S)", "($S - $S)", "($S * $S)", "($S * $S)", "($S * $K)", "-($S)", "($S / (2 + square($S)))", "($S * double($I))",
            "dot($V, $V)", "$V.y", "length($V + double2(9, 0))", "sqrt(1 + square($S))", "abs($S + $K)", "max($S, $S)", "min($S, $K)",
            "clamp($S, -0.7l, 0.9l)", "lerp($S, $S, $S)", "fma($S, $S, $S)", "($Q ? $S : $S)", "third($S)", "determinant(m)",
            "areaOf($Q, $S, $V)", "apply((double t) => limit(t * a + b), $S)", "smoothstep(-3.0l, 4.0l, $S)", "frac($S + $K)",
            "fwd_diff(limit<double>)(diffPair($S, $S)).d", "(($S + $K) % 1.7l)", "distance($V, double2(20, $S))",
        ];
        if depth == 0 || self.rng.u8(..5) == 0 { self.place() } else { self.fill_in(&patterns, depth - 1) }
    }

    fn vector(&mut self, depth: u32) -> String {
        #[rustfmt::skip]
        let patterns = [
            "($V * $V)", "($V - $V)", "($V * $S)", "double2($S, $S)", "mul(m, $V)", "mul($V, m)", "mul(m, transpose(m))[$I % 2]",
            "normalize($V + double2(0, 50))", "cross(double3($V, $S), double3($S, $V)).zx", "reflect($V, $V)", "select($V > $K, $V, $V)",
        ];
        let leaves = ["v", "v.yx", "v.xx", "s.y", "m[1]"];
        if depth == 0 { self.fill_in(&leaves, 0) } else { self.fill_in(&patterns, depth - 1) }
    }

    fn condition(&mut self) -> String {
        self.fill_in(&["($P > $K)", "($P > $K)", "($I % 2 == 0)", "($I == 1)", "($P < $K && $I != 2)"], 0)
    }

    fn statements(&mut self, depth: u32, most: usize) -> String {
        (0..self.rng.usize(1..=most)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 8 } else { 15 }) {
            5 if self.functions > 0 && self.calls_left > 0 => {
                self.calls_left -= 1;
                let callee = self.rng.usize(..self.functions);
                let call = self.fill_in(&["{ double r; let q = F($S, $V, s, r, n); $P = limit(q - r); }"], 0);
                call.replace('F', &format!("f{callee}"))
            }
            6 if !self.counters.is_empty() => self.fill_in(&["if $Q break;", "if $Q continue;"], 0),
            7 => self.fill_in(&["if $Q return $S;", "s.nudge($S);", "scale(b, limit($S));"], 1),
            8..=9 => self.choice(depth - 1),
            10..=14 => self.repeat(depth - 1),
            _ => {
                let patterns = [
                    "$P = limit($S);",
                    "$P += limit($S);",
                    "$P *= limit($S);",
                    "v = limit($V);",
                    "s.y.yx = limit($V);",
                    "m[$I % 2] = limit($V);",
                    "s = State(limit($S), v);",
                ];
                self.fill_in(&patterns, 2)
            }
        }
    }

    fn choice(&mut self, depth: u32) -> String {
        let [first, second] = [(); 2].map(|()| self.statements(depth, 2));
        if self.rng.bool() {
            return format!("if {}\n{{\n{first}}}\nelse\n{{\n{second}}}", self.condition());
        }
        let end = self.pick(&["break;", ""]);
        format!("switch ({} % 3)\n{{\ncase 0: {{ {first}}} {end}\ncase 2: {{ {second}}} break;\n}}", self.integer())
    }

    fn repeat(&mut self, depth: u32) -> String {
        self.names += 1;
        let counter = format!("i{}", self.names);
        self.counters.push(counter.clone());
        let body = self.statements(depth, 3);
        self.counters.pop();
        let form = self.pick(&[
            "for (int # = 0; # < 3; #++) { @ }",
            "for (int # = 4; # > 0; # -= 2) { @ }",
            "[MaxIters(3)] for (int # = 0; # < n; #++) { @ }",
            "[MaxIters(3)] for (int # = 1; # < 5 && b < 1; # *= 2, b *= 0.9l) { @ }",
            "[ForceUnroll] for (int # = 0; # < 2; #++) { @ }",
            "{ int # = 0; [MaxIters(3)] while (#++ < n) { @ } }",
            "{ int # = 0; [MaxIters(3)] do { @ } while (++# < n); }",
            "{ int # = 0; [MaxIters(4)] while (true) { if (++# > 2) break; @ } }",
        ]);
        form.replace('#', &counter).replace('@', &body)
    }
}
