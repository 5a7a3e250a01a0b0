//! Reads debug information as a debugger would: from a variable's name to its scopes, and to its value on the device.

mod support;

use rspirv::binary::Assemble;
use rspirv::dr::{Instruction, Operand};
use slangish::Options;
use slangish::vulkan::{Binding, Work};
use spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op, Word};

const LIGHTS: &str = include_str!("../samples/lights/lights.slang");

struct Reader(Vec<Instruction>);

impl rspirv::binary::Consumer for Reader {
    fn initialize(&mut self) -> rspirv::binary::ParseAction {
        rspirv::binary::ParseAction::Continue
    }

    fn finalize(&mut self) -> rspirv::binary::ParseAction {
        rspirv::binary::ParseAction::Continue
    }

    fn consume_header(&mut self, _: rspirv::dr::ModuleHeader) -> rspirv::binary::ParseAction {
        rspirv::binary::ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> rspirv::binary::ParseAction {
        self.0.push(instruction);
        rspirv::binary::ParseAction::Continue
    }
}

impl Reader {
    fn of(words: &[u32]) -> Reader {
        let mut reader = Reader(Vec::new());
        rspirv::binary::parse_words(words, &mut reader).unwrap();
        reader
    }

    fn definition(&self, id: Word) -> &Instruction {
        self.0.iter().find(|it| it.result_id == Some(id)).unwrap()
    }

    fn text(&self, id: Word) -> &str {
        self.definition(id).operands[0].unwrap_literal_string()
    }

    fn number(&self, id: Word) -> usize {
        self.definition(id).operands[0].unwrap_literal_bit32() as usize
    }

    /// Its operands, if it is this kind of note.
    fn note(&self, instruction: &Instruction, kind: Debug) -> Option<Vec<Word>> {
        let [Operand::IdRef(set), Operand::LiteralExtInstInteger(number), operands @ ..] = &instruction.operands[..]
        else {
            return None;
        };
        let is_wanted = *number == kind as u32 && self.text(*set) == "NonSemantic.Shader.DebugInfo.100";
        is_wanted.then(|| operands.iter().map(Operand::unwrap_id_ref).collect())
    }

    fn notes(&self, kind: Debug) -> impl Iterator<Item = Vec<Word>> {
        self.0.iter().filter_map(move |it| self.note(it, kind))
    }

    /// The place of each instruction that gives the local a value, and that value.
    fn assignments(&self, name: &str) -> impl Iterator<Item = (usize, Word)> {
        let assigns = move |(place, instruction)| {
            let operands = self.note(instruction, Debug::DebugValue)?;
            let variable = self.note(self.definition(operands[0]), Debug::DebugLocalVariable)?;
            (self.text(variable[0]) == name).then_some((place, operands[1]))
        };
        self.0.iter().enumerate().filter_map(assigns)
    }

    fn assignment(&self, name: &str) -> (usize, Word) {
        self.assignments(name).next().unwrap()
    }

    /// The functions that the instruction is in, the innermost first, each with its line.
    fn stack(&self, place: usize) -> Vec<(&str, usize)> {
        let last = |kind| self.0[..place].iter().rev().find_map(|it| self.note(it, kind)).unwrap();
        let (mut context, mut line) = (last(Debug::DebugScope), self.number(last(Debug::DebugLine)[1]));
        let mut stack = Vec::new();
        loop {
            let mut scope = self.definition(context[0]);
            while let Some(block) = self.note(scope, Debug::DebugLexicalBlock) {
                scope = self.definition(block[3]);
            }
            stack.push((self.text(self.note(scope, Debug::DebugFunction).unwrap()[0]), line));
            let Some(&call) = context.get(1) else { return stack };
            let call = self.note(self.definition(call), Debug::DebugInlinedAt).unwrap();
            (line, context) = (self.number(call[0]), call[1..].to_vec());
        }
    }
}

fn compiled(source: &str, flags: &str) -> Vec<u32> {
    support::module("debugging", source, &Options::from_flags(flags.split(' ')).unwrap())
}

fn line_of(text: &str) -> usize {
    LIGHTS.lines().position(|line| line.contains(text)).unwrap() + 1
}

#[test]
fn a_local_of_an_inlined_function_has_its_callers() {
    let reader = Reader::of(&compiled(LIGHTS, "-g -entry shade"));
    let wanted = [("visibility", line_of("float along =")), ("shade", line_of("* visibility("))];
    assert_eq!(reader.stack(reader.assignment("along").0), wanted);
    let entry_points: Vec<_> = reader.notes(Debug::DebugEntryPoint).collect();
    let [entry_point] = &entry_points[..] else { panic!("there are {}", entry_points.len()) };
    assert_eq!(reader.text(reader.note(reader.definition(entry_point[0]), Debug::DebugFunction).unwrap()[0]), "shade");
}

/// The module is changed to draw the value that the local is said to have.
#[test]
fn a_local_has_the_value_that_the_source_gives_it() {
    let Some(mut device) = support::device("debugging") else { return };
    let words = compiled(LIGHTS, "-g -entry shade");
    for (name, wanted) in [("position", [0.5, 0.5, 8.0]), ("light", [0.012, 0.024, 0.048])] {
        let mut reader = Reader::of(&words);
        let (_, value) = reader.assignment(name);
        let store = reader.0.iter().rposition(|it| it.class.opcode == Op::Store).unwrap();
        let (ty, id) = (reader.definition(reader.0[store].operands[1].unwrap_id_ref()).result_type, words[3]);
        let picks = [0, 1, 2, 2].map(Operand::LiteralBit32);
        let operands = [Operand::IdRef(value), Operand::IdRef(value)].into_iter().chain(picks).collect();
        reader.0[store].operands[1] = Operand::IdRef(id);
        reader.0.insert(store, Instruction::new(Op::VectorShuffle, ty, Some(id), operands));
        let mut changed = [&words[..3], &[id + 1, 0]].concat();
        reader.0.iter().for_each(|instruction| instruction.assemble_into(&mut changed));

        let bindings = [((0, 0), Binding::Texture(vec![[1.0, 2.0, 4.0, 8.0]]))].into();
        let mut work = Work { bindings, push_constants: vec![0; 32], size: [1, 1], ..Work::default() };
        device.execute(&changed, &mut work).unwrap();
        assert_eq!(support::floats(&work.pixels)[..3], wanted, "{name}");
    }
}

#[test]
fn a_line_directive_names_the_file_and_the_line() {
    let source = "RWStructuredBuffer<int> cells;\n[numthreads(1, 1, 1)] void fill() {\n#line 70 \"graph.txt\"\nint twice = 2 * cells[1];\n#line\ncells[0] = twice; }";
    for flags in ["-g", "-g1"] {
        let reader = Reader::of(&compiled(source, flags));
        let place_of = |opcode| {
            let before = &reader.0[..reader.0.iter().position(|it| it.class.opcode == opcode).unwrap()];
            let line = &before.iter().rfind(|it| it.class.opcode == Op::Line).unwrap().operands;
            (reader.text(line[0].unwrap_id_ref()), line[1].unwrap_literal_bit32())
        };
        assert_eq!([place_of(Op::IMul), place_of(Op::Store)], [("graph.txt", 70), ("test.slang", 6)], "{flags}");
    }
    let reader = Reader::of(&compiled(source, "-g"));
    assert_eq!(reader.stack(reader.assignment("twice").0), [("fill", 70)]);
}

/// RenderDoc shows the value of the last note above an instruction, whichever way led there.
#[test]
fn a_local_is_noted_again_where_paths_meet() {
    let source = "RWStructuredBuffer<int> cells;
        [numthreads(1, 1, 1)] void fill() {
            int total = 1;
            for (int turn = 0; turn < cells[0]; turn++) { cells[1] = total; total *= cells[2]; }
            cells[3] = total;
            if (cells[4] > 0) total = 7;
            cells[5] = total;
        }";
    for flags in ["-g", "-g -O0"] {
        let reader = Reader::of(&compiled(source, flags));
        let stores = reader.0.iter().enumerate().filter(|(_, it)| it.class.opcode == Op::Store);
        let (stored, shown): (Vec<_>, Vec<_>) = stores
            .map(|(place, store)| {
                let last = reader.assignments("total").take_while(|it| it.0 < place).last();
                (store.operands[1].unwrap_id_ref(), last.unwrap().1)
            })
            .unzip();
        assert_eq!((stored.len(), &stored), (3, &shown), "{flags}");
    }
}
