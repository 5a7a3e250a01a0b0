//! Whole programs. Every statement is a line, or a head with its braces on lines of their own, for the reducer's sake.

use fastrand::Rng;

use super::types::{BOOL, INT, Scalar, Type};

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    /// It can be written, and no other name reaches it.
    pub is_local: bool,
}

#[derive(Default)]
pub struct Generator {
    pub rng: Rng,
    pub structs: Vec<Vec<Type>>,
    /// The result, and each parameter with whether it is written to.
    pub functions: Vec<(Type, Vec<(Type, bool)>)>,
    pub variables: Vec<Variable>,
    pub has_effects: bool,
    pub has_steps: bool,
    /// Most programs keep clear of slangc's known faults, so that they can be compared with it.
    pub suits_slangc: bool,
    /// In the current function, which bounds how much a program runs.
    pub calls: u32,
    result: Option<Type>,
    loops: Vec<String>,
    names: u32,
    text: String,
}

pub const THREADS: usize = 4;
/// Bindings 0 to 3 are read, and the rest are written.
pub const BINDINGS: u32 = 7;

const HELPERS: &str = "\
static int trace = 1;
int note(int x) { trace = trace * 31 + x; return x; }
T given<T>(T value) { return value; }
[noinline] void replace<T>(inout T old, T fresh) { old = fresh; }
T either<T>(bool first, T a, T b) { if (first) return a; return b; }
T through_optional<T>(bool first, T a, T b) { Optional<T> o = none; if (first) o = a; return o.hasValue ? o.value : b; }
T through_tuple<T>(bool first, T a, T b) { let all = makeTuple(a, first, b); if (all._1) return all._0; return all._2; }
interface IHolder<T> { T get(); };
struct First<T> : IHolder<T> { T held; T get() { return held; } };
struct Second<T> : IHolder<T> { uint8_t before; T held; T get() { return held; } };
T held_by<T>(IHolder<T> holder) { return holder.get(); }
T through_interface<T>(bool first, T a, T b) { First<T> one = { a }; Second<T> two = { 1, b }; if (first) return held_by<T>(one); return held_by<T>(two); }
T through_bytes<T>(bool first, T a, T b) { First<T> one = { a }; Second<T> two = { 1, b }; IHolder<T> it = one; if (!first) it = two; if (words[0] == 0x7fffffff) it = createDynamicObject<IHolder<T>>(0, 0); return it.get(); }
T through_conditional<T>(bool first, T a, T b) { Conditional<T, true> full = a; Conditional<T, false> other = b; if (first) return full.get().value; return other.get().hasValue ? a : b; }
struct Box<T> { T held; property T value { get { return held; } set { held = newValue; } } };
struct Pair<T> { T a, b; __subscript(int i) -> T { get { return i == 0 ? a : b; } set { if (i == 0) a = newValue; else b = newValue; } } };
struct Wrapped { int n; int plus(int m = 5) { return n + m; } };
Wrapped operator*(Wrapped a, Wrapped b) { return { a.n * 3 - b.n }; }
enum Side { Left, Right = 4, Up };
T unless<T>(bool fails, T value) throws Side { if (fails) throw Side.Up; return value; }
T through_error<T>(bool first, T a, T b) { do { return try unless<T>(!first, a); } catch (error : Side) { return b; } }
int call_twice<F : IFunc<int, int>>(F f, int x) { return f(f(x)); }
struct Source { StructuredBuffer<int> data; int start; };
int fetch(Source source) { return source.data[(source.start + 5) & 63] >> 20; }
interface IStep { int apply(int x); [mutating] void turn(int x); };
";

const STEPS: &str = "\
IStep choose(int x) { if ((x & 1) == 0) return StepA(x); return StepB(x + 1); }
int twice<T : IStep>(T step, int x) { T own = step; own.turn(x); return own.apply(step.apply(x)); }
";

pub fn suits_slangc(seed: u64) -> bool {
    !seed.is_multiple_of(8)
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        has_effects: true,
        suits_slangc: suits_slangc(seed),
        ..Default::default()
    };
    generator.declarations();
    generator.text
}

impl Generator {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn bind(&mut self, name: &str, ty: Type, is_local: bool) {
        self.variables.push(Variable { name: name.into(), ty, is_local });
    }

    fn random_type(&mut self) -> Type {
        Type::random(&mut self.rng, self.structs.len())
    }

    fn declarations(&mut self) {
        for index in 0..self.rng.usize(1..=3) {
            let fields: Vec<_> = (0..self.rng.usize(1..=4)).map(|_| self.random_type()).collect();
            let mut field = |(at, ty): (usize, &Type)| {
                let order = if matches!(ty, Type::Matrix(..)) { self.pick(&["", "row_major "]) } else { "" };
                format!("{order}{ty} f{at}; ")
            };
            let listed: String = fields.iter().enumerate().map(&mut field).collect();
            self.line(format!("struct S{index} {{ {listed}}};"));
            self.structs.push(fields);
        }
        let record = Type::Struct(self.structs.len() - 1);
        let buffers = ["StructuredBuffer<int> words", "ConstantBuffer<@> constants", "StructuredBuffer<@> loose"];
        let more = [
            "StructuredBuffer<@, ScalarDataLayout> tight",
            "RWStructuredBuffer<int> results",
            "RWStructuredBuffer<@> copies",
        ];
        for (binding, buffer) in
            buffers.into_iter().chain(more).chain(["RWStructuredBuffer<@, ScalarDataLayout> packed"]).enumerate()
        {
            self.line(format!("[vk::binding({binding})] {};", buffer.replace('@', &record.to_string())));
        }
        self.line(format!("static {record} own; groupshared {record} cells[{THREADS}];"));
        self.text += HELPERS;
        self.bind("words[9]", INT, false);
        for (index, ty) in self.structs[self.structs.len() - 1].clone().into_iter().enumerate() {
            self.bind(&format!("constants.f{index}"), ty, false);
        }
        ["loose[1]", "tight[1]"].into_iter().for_each(|name| self.bind(name, record.clone(), false));

        for name in ["StepA", "StepB"] {
            self.line(format!(
                "struct {name} : IStep\n{{\nint state;\n[mutating] void turn(int x) {{ state ^= x + {}; }}",
                name.len()
            ));
            self.function(
                "int apply(int x)\n{",
                Some(INT),
                vec![("x".into(), INT, true), ("state".into(), INT, false)],
                1,
            );
            self.line("};");
        }
        self.text += STEPS;
        self.has_steps = true;
        for _ in 0..self.rng.usize(1..=3) {
            self.free_function();
        }
        self.entry_point(&record);
    }

    fn free_function(&mut self) {
        let result = if self.rng.bool() { [INT, BOOL][self.rng.usize(..2)].clone() } else { self.random_type() };
        let params: Vec<_> = (0..self.rng.usize(..4)).map(|_| (self.random_type(), self.rng.u32(..3) == 0)).collect();
        let named: Vec<_> = params.iter().map(|param| (self.name("p"), param.0.clone(), true)).collect();
        let (mut listed, mut first) = (Vec::new(), String::new());
        for ((ty, is_written), (name, ..)) in params.iter().zip(&named) {
            let direction = if *is_written { self.pick(&["inout ", "inout ", "out "]) } else { "" };
            if direction == "out " {
                first += &format!(" {name} = {};", self.pure(|this| this.value(ty, 1)));
            }
            listed.push(format!("{direction}{ty} {name}"));
        }
        let listed = listed.join(", ");
        let head = format!(
            "{}{result} function{}({listed})\n{{{first}",
            self.pick(&["", "", "[ForceInline] ", "[noinline] "]),
            self.functions.len()
        );
        self.function(&head, Some(result.clone()), named, 3);
        self.functions.push((result, params));
    }

    fn function(&mut self, head: &str, result: Option<Type>, params: Vec<(String, Type, bool)>, statements: usize) {
        let outer = self.variables.len();
        params.into_iter().for_each(|(name, ty, is_local)| self.bind(&name, ty, is_local));
        (self.result, self.calls) = (result, 0);
        self.line(head);
        (0..statements).for_each(|_| self.statement(2));
        self.leave();
        self.line("}");
        self.variables.truncate(outer);
    }

    fn entry_point(&mut self, record: &Type) {
        (self.result, self.calls) = (None, 0);
        // Memory of its own for each thread, of every kind and layout.
        let memory = self.pick(&["own", "cells[id]", "copies[4 + id]", "packed[4 + id]"]);
        // Vulkan promises little shared memory.
        let memory = if memory == "cells[id]" && record.scalars(&self.structs) > 400 { "own" } else { memory };
        self.line(format!("void work(int id, inout {record} record)\n{{ {memory} = tight[2];"));
        self.bind("id", INT, false);
        self.bind("record", record.clone(), true);
        self.bind("results[8 + id]", INT, true);
        let first = self.variables.len();
        self.bind(memory, record.clone(), true);
        (0..3).for_each(|_| self.declare());
        (0..self.rng.usize(3..7)).for_each(|_| self.statement(3));
        for variable in self.variables.clone().into_iter().skip(first) {
            self.observe(&variable);
        }
        // `given` turns any `bool` into 0 or 1, where slangc would copy a buffer's word as it is.
        // Mesa can crash when a constant buffer is first read in an inner loop, so `main` reads it before.
        self.line(format!(
            "}}\n[shader(\"compute\")] [numthreads({THREADS}, 1, 1)]\nvoid main(int id : SV_GroupIndex) {{ \
             copies[8 + id] = given<{record}>(constants); {record} record = loose[id]; \
             work(id, record); {memory} = given({memory}); \
             results[id] = trace; copies[id] = record; packed[id] = either(id < 2, record, tight[id]); }}"
        ));
    }

    /// Makes some of a variable's scalars count in the results.
    fn observe(&mut self, variable: &Variable) {
        for _ in 0..6 {
            match self.place(variable, None, 0) {
                Some((text, Type::Numeric(Scalar::Float, _))) => {
                    self.line(format!("note(int(clamp(({text}).x, -999.0, 999.0)));"))
                }
                Some((text, Type::Numeric(..))) => self.line(format!("note(int(({text}).x));")),
                _ => continue,
            }
            if matches!(variable.ty, Type::Numeric(_, 1)) || self.rng.bool() {
                break;
            }
        }
    }

    fn leave(&mut self) {
        let value = self.result.clone().map(|ty| self.value(&ty, 2)).unwrap_or_default();
        self.line(format!("return {value};"));
    }

    fn declare(&mut self) {
        let (ty, name) = (self.random_type(), self.name("v"));
        let value = self.value(&ty, 2);
        let (line, accessor) = match self.rng.u32(..12) {
            0 => (format!("var {name} = Box<{ty}>({value});"), ".value"),
            1 => (format!("var {name} = Pair<{ty}>({value}, {});", self.value(&ty, 0)), self.pick(&["[0]", "[1]"])),
            _ => (format!("{ty} {name} = {value};"), ""),
        };
        self.line(line);
        self.bind(&(name + accessor), ty, true);
    }

    fn block(&mut self, depth: u32, first: &str) {
        let outer = self.variables.len();
        self.line(format!("{{{first}"));
        (0..self.rng.usize(1..=3)).for_each(|_| self.statement(depth));
        self.line("}");
        self.variables.truncate(outer);
    }

    fn assign(&mut self) {
        let locals: Vec<_> = self.variables.iter().filter(|it| it.is_local).cloned().collect();
        let Some(variable) = self.rng.choice(&locals) else { return self.declare() };
        let Some((place, ty)) = self.place(variable, None, 1) else { return };
        let line = match (&ty, self.rng.u32(..5)) {
            (Type::Numeric(Scalar::Int | Scalar::Uint | Scalar::Bool, _), 4) => {
                format!("replace<{ty}>({place}, {});", self.value(&ty, 1))
            }
            (Type::Numeric(Scalar::Float, _) | Type::Matrix(..), 0) => format!("{place} -= {};", self.small(&ty, 2)),
            (Type::Numeric(Scalar::Float, _) | Type::Matrix(..), _) => format!("{place} = {};", self.small(&ty, 2)),
            (Type::Numeric(Scalar::Int | Scalar::Uint, _), 0) => match self.rng.bool() {
                true => format!("note(int(({place}++).x));"),
                false => format!("note(int((--{place}).x));"),
            },
            (Type::Numeric(scalar, _), 1) if *scalar != Scalar::Bool => {
                format!("{place} {}= {};", self.pick(&["+", "-", "*", "^", "|"]), self.value(&ty, 2))
            }
            _ => format!("{place} = {};", self.value(&ty, 3)),
        };
        self.line(line);
        if self.rng.bool() {
            self.observe(variable);
        }
    }

    fn statement(&mut self, depth: u32) {
        match self.rng.u32(..if depth == 0 { 11 } else { 20 }) {
            0 | 1 => self.declare(),
            2 | 3 if let Some(call) = self.call(None, 1) => self.line(call + ";"),
            4 | 5 => {
                let variable = self.variables[self.rng.usize(..self.variables.len())].clone();
                self.observe(&variable);
            }
            6 => self.jump(),
            7 if self.result.is_none() && self.rng.bool() => self.atomic(),
            11..14 => {
                let condition = self.value(&BOOL, 2);
                self.line(format!("if ({condition})"));
                self.block(depth - 1, "");
                if self.rng.bool() {
                    self.line("else");
                    self.block(depth - 1, "");
                }
            }
            14..17 => self.repeat(depth - 1),
            17 | 18 => self.switch(depth - 1),
            19 => {
                // slangc runs a `defer` too late once it has merged the block with the next.
                let when = if self.suits_slangc { "" } else { "defer " };
                let line = format!("{when}note({});", self.pure(|this| this.value(&INT, 1)));
                self.line(line);
            }
            _ => self.assign(),
        }
    }

    /// On the thread's own word, which plain loads and stores reach too.
    fn atomic(&mut self) {
        let (name, old) = (self.pick(&["Add", "Xor", "Max", "Min", "Exchange"]), self.name("old"));
        let value = self.value(&INT, 1);
        self.line(format!("int {old}; Interlocked{name}(results[8 + id], {value}, {old}); note(results[8 + id]);"));
        self.bind(&old, INT, true);
    }

    fn jump(&mut self) {
        let (condition, label) = (self.value(&BOOL, 1), self.rng.choice(&self.loops).cloned());
        self.text += &format!("if ({condition}) ");
        match (label, self.rng.u32(..4)) {
            (Some(_), 0) => self.line("break;"),
            (Some(_), 1) => self.line("continue;"),
            (Some(label), 2) => self.line(format!("break {label};")),
            _ => self.leave(),
        }
    }

    /// The counter is read-only in the body, so every loop ends.
    fn repeat(&mut self, depth: u32) {
        let (counter, label, turns) = (self.name("i"), self.name("loop"), self.rng.u32(1..=3));
        let bound = if self.rng.bool() { turns.to_string() } else { format!("({} & 3)", self.value(&INT, 0)) };
        let (outer, kind) = (self.variables.len(), self.rng.u32(..5));
        self.bind(&counter, INT, false);
        let test = format!(
            "{counter} < {bound}{}",
            if self.rng.u32(..4) == 0 { format!(" && {}", self.value(&BOOL, 1)) } else { String::new() }
        );
        self.loops.push(label.clone());
        let mut first = if kind < 2 { format!(" {counter}++;") } else { String::new() };
        // What was read before the loop is stale on its second turn.
        if self.rng.bool()
            && let Some((place, _)) = self.find(&INT, true, 0)
        {
            self.line(format!("note({place});"));
            first += &format!(" {place} += 3;");
        }
        self.line(match kind {
            0 => format!("int {counter} = 0; {label}: while ({test})"),
            1 => format!("int {counter} = 0; {label}: do"),
            2 => format!("{label}: [ForceUnroll] for (int {counter} = 0; {counter} < {turns}; {counter}++)"),
            _ => format!("{label}: for (int {counter} = 0; {test}; {counter}++)"),
        });
        self.block(depth, &first);
        if kind == 1 {
            self.text.pop();
            self.line(format!(" while ({test});"));
        }
        self.loops.pop();
        self.variables.truncate(outer);
    }

    fn switch(&mut self, depth: u32) {
        let (selector, mut labels) = (self.value(&INT, 1), ["case 0:", "case 1:", "case 2: case 4:", "default:"]);
        self.rng.shuffle(&mut labels);
        self.line(format!("switch ({selector} & 3)\n{{"));
        for label in &labels[..self.rng.usize(1..=4)] {
            self.line(label);
            self.block(depth, "");
            if self.rng.u32(..3) > 0 {
                self.line("break;");
            }
        }
        self.line("}");
    }
}
