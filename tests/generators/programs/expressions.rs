//! Expressions without undefined behaviour. Floats only ever hold small integers, so their arithmetic is exact in any order.

use super::statements::{Generator, Variable};
use super::types::{BOOL, INT, Scalar, Type};

impl Generator {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn index(&mut self, count: u32, depth: u32) -> String {
        match depth > 0 && self.rng.u32(..3) == 0 {
            true => format!("[uint({}) % {count}]", self.pure(|this| this.value(&INT, depth - 1))),
            false => format!("[{}]", self.rng.u32(..count)),
        }
    }

    /// Nothing that `build` writes has an effect, for places where the order of evaluation is not defined.
    pub fn pure<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.has_effects, false);
        let built = build(self);
        self.has_effects = outer;
        built
    }

    /// A variable or a part of one: of the `wanted` type if that turns up, and otherwise `None`.
    pub fn place(&mut self, variable: &Variable, wanted: Option<&Type>, depth: u32) -> Option<(String, Type)> {
        let (mut text, mut ty) = (variable.name.clone(), variable.ty.clone());
        while wanted.map_or_else(|| self.rng.bool(), |wanted| *wanted != ty) {
            let (step, inner) = match ty {
                Type::Numeric(_, 1) => return wanted.is_none().then_some((text, ty)),
                Type::Numeric(scalar, count) => {
                    let mut letters: Vec<_> = "xyzw".chars().take(count as usize).collect();
                    self.rng.shuffle(&mut letters);
                    let kept = if let Some(&Type::Numeric(_, kept)) = wanted {
                        kept.min(count)
                    } else {
                        self.rng.u32(1..=count)
                    };
                    let swizzle = format!(".{}", letters[..kept as usize].iter().collect::<String>());
                    text += &if kept == 1 && self.rng.bool() { self.index(count, depth) } else { swizzle };
                    return Some((text, Type::Numeric(scalar, kept)))
                        .filter(|it| wanted.is_none_or(|wanted| *wanted == it.1));
                }
                Type::Matrix(rows, columns) if self.rng.u32(..4) == 0 => {
                    let (row, column) = (self.rng.u32(1..rows), self.rng.u32(..columns));
                    text += &format!("._m{row}{column}_m01");
                    return Some((text, Type::Numeric(Scalar::Float, 2)))
                        .filter(|it| wanted.is_none_or(|wanted| *wanted == it.1));
                }
                Type::Matrix(rows, columns) => (self.index(rows, depth), Type::Numeric(Scalar::Float, columns)),
                Type::Array(element, count) => (self.index(count, depth), *element),
                Type::Struct(index) => {
                    let field = self.rng.usize(..self.structs[index].len());
                    (format!(".f{field}"), self.structs[index][field].clone())
                }
            };
            (text, ty) = (text + &step, inner);
        }
        Some((text, ty))
    }

    pub fn find(&mut self, ty: &Type, writable: bool, depth: u32) -> Option<(String, String)> {
        (0..8).find_map(|_| {
            let variable = self.variables[self.rng.usize(..self.variables.len())].clone();
            Some((self.place(&variable, Some(ty), depth).filter(|_| variable.is_local || !writable)?.0, variable.name))
        })
    }

    pub fn value(&mut self, ty: &Type, depth: u32) -> String {
        let found = (depth == 0 && self.rng.u32(..5) > 0 || self.rng.u32(..4) == 0)
            .then(|| self.find(ty, false, depth))
            .flatten();
        if let Some((found, _)) = found {
            return found;
        }
        let next = depth.saturating_sub(1);
        match (ty, if depth == 0 { 99 } else { self.rng.u32(..12) }) {
            (_, 0) => format!("({} ? {} : {})", self.value(&BOOL, next), self.value(ty, next), self.value(ty, next)),
            (_, 1 | 2) if let Some(call) = self.call(Some(ty), next) => call,
            (_, 3) => {
                let ways = [
                    "either",
                    "either",
                    "through_optional",
                    "through_tuple",
                    "through_interface",
                    "through_conditional",
                    "through_error",
                    "through_bytes",
                ];
                // slangc knows only the types that `-conformance` names for a value that is made from bytes.
                let name = self.pick(&ways[..ways.len() - usize::from(self.suits_slangc)]);
                format!("{name}<{ty}>({}, {}, {})", self.value(&BOOL, next), self.value(ty, 0), self.value(ty, next))
            }
            (&Type::Numeric(scalar, count), 4..) if depth > 0 => self.operation(scalar, count, next),
            (&Type::Matrix(rows, columns), 4..7) => {
                let inner = self.rng.u32(2..=3);
                format!(
                    "mul({}, {})",
                    self.small(&Type::Matrix(rows, inner), next),
                    self.small(&Type::Matrix(inner, columns), next)
                )
            }
            (&Type::Matrix(rows, columns), 7) => {
                format!("transpose({})", self.value(&Type::Matrix(columns, rows), next))
            }
            (Type::Matrix(..), 8) => format!("({} - {})", self.value(ty, next), self.value(ty, next)),
            _ => self.construct(ty, next),
        }
    }

    fn construct(&mut self, ty: &Type, depth: u32) -> String {
        let parts = match *ty {
            Type::Numeric(Scalar::Bool, 1) => return self.rng.bool().to_string(),
            Type::Numeric(Scalar::Float, 1) => return format!("({}.0)", self.rng.i32(-4..9)),
            Type::Numeric(Scalar::Int, 1) => {
                return format!("({})", self.pick(&[0, 1, 1, 2, 3, -1, 7, -20, 1000, 65537]));
            }
            Type::Numeric(_, 1) => return format!("{ty}({})", self.pick(&[0, 1, 2, 5, 255, 30000])),
            Type::Numeric(scalar, count) => {
                let first = self.rng.u32(1..count);
                vec![Type::Numeric(scalar, first), Type::Numeric(scalar, count - first)]
            }
            Type::Matrix(rows, columns) => vec![Type::Numeric(Scalar::Float, columns); rows as usize],
            Type::Array(ref element, count) => vec![(**element).clone(); count as usize],
            Type::Struct(index) => self.structs[index].clone(),
        };
        let list = parts.iter().map(|part| self.value(part, depth.saturating_sub(1))).collect::<Vec<_>>().join(", ");
        if matches!(ty, Type::Array(..)) { format!("given<{ty}>({{ {list} }})") } else { format!("{ty}({list})") }
    }

    pub fn small(&mut self, ty: &Type, depth: u32) -> String {
        format!("clamp({}, {ty}(-9.0), {ty}(9.0))", self.value(ty, depth))
    }

    fn operation(&mut self, scalar: Scalar, count: u32, depth: u32) -> String {
        let (ty, other) = (Type::Numeric(scalar, count), Type::Numeric(Scalar::random(&mut self.rng), count));
        let is = |ty: &Type, kind| matches!(*ty, Type::Numeric(scalar, _) if scalar == kind);
        let pair = |this: &mut Self, ty: &Type| (this.value(ty, depth), this.value(ty, depth));
        match (scalar, self.rng.u32(..14)) {
            (Scalar::Int | Scalar::Short | Scalar::SignedLong, 0) if is(&other, Scalar::Float) => {
                format!("{ty}({} * 0.5)", self.small(&other, depth))
            }
            (_, 0) if is(&other, Scalar::Float) => format!("{ty}(abs({}))", self.small(&other, depth)),
            (Scalar::Float, 0) if is(&other, Scalar::Uint) => format!("{ty}({} & 15)", self.value(&other, depth)),
            (Scalar::Float, 0) => format!("{ty}(({} & 15) - 8)", self.value(&Type::Numeric(Scalar::Int, count), depth)),
            (_, 0) => format!("{ty}({})", self.value(&other, depth)),
            (_, 1) => {
                let (mask, (a, b)) = (self.value(&Type::Numeric(Scalar::Bool, count), depth), pair(self, &ty));
                format!("select({mask}, {a}, {b})")
            }
            (_, 2) => {
                let swizzle: String = (0..count).map(|_| self.pick(&['x', 'y', 'z'])).collect();
                format!("({}).{swizzle}", self.value(&Type::Numeric(scalar, 3), depth))
            }
            (Scalar::Bool, 3..7) if count == 1 => {
                let (op, (a, b)) = (self.pick(&["&&", "||"]), pair(self, &BOOL));
                format!("({a} {op} {b})")
            }
            (Scalar::Bool, 7) if count == 1 => {
                format!("{}({})", self.pick(&["any", "!all"]), self.value(&Type::Numeric(scalar, 2), depth))
            }
            (Scalar::Bool, _) => {
                let (ops, (a, b)) = (["==", "!=", "<", "<=", ">", ">="], pair(self, &other));
                // slangc folds comparisons of `uint64_t` as signed.
                let is_ordered = !(is(&other, Scalar::Bool) || is(&other, Scalar::Long) && self.suits_slangc);
                format!("({a} {} {b})", self.pick(&ops[..if is_ordered { 6 } else { 2 }]))
            }
            (_, 3) => {
                let (name, (a, b)) = (self.pick(&["min", "max"]), pair(self, &ty));
                format!("{name}({a}, {b})")
            }
            (Scalar::Float, 4) if count > 1 => {
                format!(
                    "mul({}, {})",
                    self.small(&Type::Numeric(scalar, 2), depth),
                    self.small(&Type::Matrix(2, count), depth)
                )
            }
            (Scalar::Float, 4) => format!(
                "dot({}, {})",
                self.small(&Type::Numeric(scalar, 3), depth),
                self.small(&Type::Numeric(scalar, 3), 0)
            ),
            (Scalar::Float, 5 | 6) => format!("({} * {})", self.small(&ty, depth), self.small(&ty, depth)),
            (Scalar::Float, 7) => format!("(-{})", self.value(&ty, depth)),
            (Scalar::Float, _) => {
                format!("({} {} {})", self.small(&ty, depth), self.pick(&["+", "-"]), self.value(&ty, depth))
            }
            (_, 4) => {
                let (op, (a, b)) = (self.pick(&["/", "%"]), pair(self, &ty));
                format!("(({a} & {ty}(1023)) {op} (({b} & {ty}(7)) + {ty}(1)))")
            }
            (_, 5) => {
                let (op, (a, b)) = (self.pick(&["<<", ">>"]), pair(self, &ty));
                format!("({a} {op} ({b} & {ty}(7)))")
            }
            (_, 6) => format!("({}{})", self.pick(&["~", "-"]), self.value(&ty, depth)),
            (Scalar::Uint, 12) => format!(
                "{}({})",
                self.pick(&["countbits", "reversebits", "firstbitlow", "firstbithigh"]),
                self.value(&ty, depth)
            ),
            (Scalar::Int, 12) => format!("{}({})", self.pick(&["abs", "sign", "firstbithigh"]), self.value(&ty, depth)),
            (_, 12) => format!("({} / {ty}({}))", self.value(&ty, depth), self.pick(&[1, 2, 3, 8])),
            // The operands meet in a common type, and a scalar spreads over a vector.
            (_, 13)
                if let Type::Numeric(second, _) = other
                    && !matches!(second, Scalar::Float | Scalar::Bool) =>
            {
                let (op, lanes) = (self.pick(&["+", "-", "*", "^"]), self.pick(&[1, count]));
                format!("{ty}({} {op} {})", self.value(&ty, depth), self.value(&Type::Numeric(second, lanes), depth))
            }
            (_, 9) => {
                let (op, special) = (self.pick(&["+", "-", "*", "&", "|", "^"]), self.pick(&[0, 1, 1, -1]));
                format!("({} {op} {ty}({special}))", self.value(&ty, depth))
            }
            (Scalar::Int, 7 | 8) if count == 1 => self.special_integer(depth),
            _ => {
                let (op, (a, b)) = (self.pick(&["+", "+", "-", "*", "&", "|", "^"]), pair(self, &ty));
                format!("({a} {op} {b})")
            }
        }
    }

    /// By way of an effect, an interface, a resource in a struct, an operator, an enum or a lambda.
    fn special_integer(&mut self, depth: u32) -> String {
        let argument = self.value(&INT, depth);
        match self.rng.u32(..9) {
            0 | 1 if self.has_effects => format!("note({argument})"),
            2 if self.has_effects && self.has_steps => format!("choose({argument}).apply({})", self.value(&INT, depth)),
            3 if self.has_effects && self.has_steps => {
                format!("twice({}({argument}), 3)", self.pick(&["StepA", "StepB", "choose"]))
            }
            4 => format!("fetch(Source(words, {argument}))"),
            5 => {
                format!("(Wrapped({argument}) * Wrapped({})).plus({})", self.value(&INT, depth), self.pick(&["", "2"]))
            }
            6 => format!("int({argument} < 2 ? Side.Up : Side.Left)"),
            7 => format!("call_twice((int turn) => turn * 3 + {}, {argument})", self.pure(|this| this.value(&INT, 0))),
            _ => format!("words[{argument} & 63]"),
        }
    }

    /// No two arguments that are written to are parts of one variable.
    pub fn call(&mut self, result: Option<&Type>, depth: u32) -> Option<String> {
        let fitting = (0..self.functions.len()).filter(|&it| result.is_none_or(|ty| self.functions[it].0 == *ty));
        let function = self.rng.choice(fitting.collect::<Vec<_>>()).filter(|_| self.has_effects && self.calls < 4)?;
        let (mut written, mut arguments) = (Vec::new(), Vec::new());
        for (ty, is_written) in self.functions[function].1.clone() {
            arguments.push(match is_written {
                true => {
                    let (place, root) =
                        self.find(&ty, true, 0).filter(|it| !written.contains(&it.1) && result.is_none())?;
                    written.push(root);
                    place
                }
                false => self.value(&ty, depth),
            });
        }
        self.calls += 1;
        Some(format!("function{function}({})", arguments.join(", ")))
    }
}
