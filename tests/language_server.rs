//! The language server, over its protocol and in a real editor.

#[path = "support/editor.rs"]
mod editor;
mod support;

use editor::{Editor, after};
use serde_json::{Value, json};

const SHAPES: &str = "interface IShape { float area(); }
/// A ball, seen from above.
struct Disc : IShape
{
    float radius;
    float3 colour;
    float area() { return radius * radius; }
}
float total<T : IShape>(T shape, float scale) { return scale * shape.area(); }
";

const MAIN: &str = r#"import shapes;
[vk::binding(3, 1)] ConstantBuffer<Disc> disc;
[shader("fragment")]
float4 paint(float2 uv : UV, float3 tint : TINT) : SV_Target
{
    /* 😀é */ float shade = saturate(total(disc, uv.x));
    return float4(disc.colour * tint * shade, disc.area());
}
"#;

fn session(test: impl FnOnce(&mut Editor)) {
    let folder = support::folder(&[("lib/shapes.slang", SHAPES), ("main.slang", MAIN)]);
    let mut editor = Editor::start(folder.path(), json!({ "includePaths": ["lib"] }));
    editor.open("main.slang", MAIN);
    assert_eq!(editor.diagnostics("main.slang"), [] as [Value; 0]);
    test(&mut editor);
    editor.stop();
}

fn ask(editor: &mut Editor, method: &str, text: &str, marker: &str) -> Value {
    editor.change("main.slang", text);
    let position = after(text, marker);
    let range = json!({ "start": position, "end": position });
    let more = json!({ "range": range, "context": { "includeDeclaration": true }, "newName": "size" });
    editor.ask(method, "main.slang", text, marker, more)
}

#[test]
fn diagnostics_follow_unsaved_imports_and_settings() {
    session(|editor| {
        editor.open("lib/shapes.slang", &SHAPES.replace("colour", "color"));
        let found = editor.diagnostics("main.slang");
        assert_eq!((found.len(), &found[0]["code"]), (1, &json!("E0201")));
        editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("lib/shapes.slang") } }));
        assert!(editor.diagnostics("main.slang").is_empty());

        let broken = MAIN.replace("uv.x", "GAIN");
        editor.change("main.slang", &broken);
        assert_eq!(editor.diagnostics("main.slang")[0]["range"]["end"], after(&broken, "GAIN"));
        editor.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "slangish": { "defines": ["GAIN=2"] } } }),
        );
        assert!(editor.diagnostics("main.slang").is_empty());
    });
}

#[test]
fn brackets_in_a_uri_need_no_escape() {
    session(|editor| {
        editor.open("[old].slang", "int count = nothing;");
        assert_eq!(editor.diagnostics("%5Bold%5D.slang")[0]["code"], "E0200");
    });
}

#[test]
fn quick_fixes_edit_the_cause() {
    session(|editor| {
        for (text, marker, fix) in [
            (MAIN.replace("saturate", "saturat"), "saturat", "saturate"),
            (MAIN.replace("uv.x));", "uv.x))"), "uv.x))", ";"),
        ] {
            let edit =
                ask(editor, "codeAction", &text, marker)[0]["edit"]["changes"][editor.uri("main.slang")][0].clone();
            assert_eq!((&edit["newText"], &edit["range"]["end"]), (&json!(fix), &after(&text, marker)));
        }
    });
}

#[test]
fn hover_gives_types_comments_and_places() {
    session(|editor| {
        for (marker, wanted) in [
            ("<Disc", "A ball, seen from above."),
            ("total(disc", "set 1, binding 3"),
            ("disc.colour", "offset 16, size 12"),
            ("* tint", "location 1"),
            ("* shade", "float shade"),
            ("(total", "float total(T shape, float scale)"),
        ] {
            let hover = ask(editor, "hover", MAIN, marker);
            assert!(hover["contents"]["value"].as_str().is_some_and(|text| text.contains(wanted)), "{marker}: {hover}");
            assert_eq!(hover["range"]["end"], after(MAIN, marker));
        }
    });
}

#[test]
fn definitions_lead_to_imports_and_the_library() {
    session(|editor| {
        let broken = MAIN.replace("return float4", "oops +* ; return float4");
        let found = ask(editor, "definition", &broken, "disc.colour");
        assert_eq!(
            (&found["uri"], &found["range"]["end"]),
            (&json!(editor.uri("lib/shapes.slang")), &after(SHAPES, "colour"))
        );
        let found = ask(editor, "definition", MAIN, "saturate");
        let text = std::fs::read_to_string(found["uri"].as_str().unwrap().strip_prefix("file://").unwrap()).unwrap();
        assert!(
            text.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap().contains("saturate")
        );
    });
}

#[test]
fn rename_reaches_requirements_in_closed_files() {
    session(|editor| {
        assert_eq!(ask(editor, "references", MAIN, "> disc").as_array().unwrap().len(), 4);
        let changes = ask(editor, "rename", MAIN, "disc.area")["changes"].clone();
        let count = |file| changes[editor.uri(file)].as_array().unwrap().len();
        assert_eq!((count("main.slang"), count("lib/shapes.slang")), (1, 3));
        assert!(ask(editor, "rename", MAIN, "saturate")["message"].as_str().unwrap().contains("library"));
    });
}

#[test]
fn completion_and_signatures_work_on_half_written_code() {
    session(|editor| {
        let typing = |line: &str| MAIN.replace("    return", &format!("    {line}\n    return"));
        for (text, marker, wanted, unwanted) in [
            (typing("shade = 2 * disc."), "2 * disc.", "radius", "tint"),
            (typing("shade = max(1, (uv."), "(uv.", "xy", "z"),
            (typing("shade = ti"), "= ti", "tint", "radius"),
            (MAIN.replace(": TINT", ": SV_"), ": SV_", "SV_Position", "tint"),
            (
                format!("{MAIN}struct A {{ int own; }} extension A {{ int f() {{ return ow; }} }}"),
                "return ow",
                "own",
                "radius",
            ),
            (
                format!("{MAIN}struct A {{ int own; }} struct B : A {{ int f() {{ return ow; }} }}"),
                "return ow",
                "own",
                "radius",
            ),
            (
                format!("{MAIN}namespace n {{ int lent(); }} using namespace n; int f() {{ return le; }}"),
                "return le",
                "lent",
                "radius",
            ),
            (typing("let f = (float x) => x * ti;"), "x * ti", "tint", "radius"),
            (format!("#define GAIN 2\n{}", typing("shade = GA")), "= GA", "GAIN", "radius"),
            (format!("{MAIN}[num"), "[num", "numthreads", "tint"),
            (format!("[[vk::\n{MAIN}"), "[[vk::", "binding", "numthreads"),
        ] {
            let found = ask(editor, "completion", &text, marker);
            let has = |name: &str| found.as_array().unwrap().iter().any(|item| item["label"] == name);
            assert!(has(wanted) && !has(unwanted), "{marker}: {found}");
        }
        assert_eq!(ask(editor, "completion", &typing("shade = 1."), "shade = 1."), json!([]));
        let help = ask(editor, "signatureHelp", &typing("shade = total(disc, "), "= total(disc, ");
        let signature = &help["signatures"][0];
        assert_eq!(signature["label"], "float total(T shape, float scale)");
        assert_eq!((&signature["parameters"][1]["label"], &help["activeParameter"]), (&json!([21, 32]), &json!(1)));
    });
}

#[test]
fn symbols_form_a_tree_and_bad_requests_are_survived() {
    session(|editor| {
        assert_eq!(editor.request("textDocument/hover", json!({ "position": 3 }))["error"]["code"], -32602);
        assert_eq!(editor.request("textDocument/dance", json!({}))["error"]["code"], -32601);
        let symbols = ask(editor, "documentSymbol", SHAPES, "interface");
        assert_eq!((&symbols[1]["name"], &symbols[1]["children"][2]["name"]), (&json!("Disc"), &json!("area")));
    });
}

#[test]
fn the_documented_neovim_setup_shows_errors() {
    let Some(mut neovim) = support::program("neovim", "nvim") else { return };
    let setup = include_str!("../docs/editors.md").split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let script = r#"
        vim.cmd.edit("main.slang")
        vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
        vim.api.nvim_buf_set_lines(0, 1, 1, false, { "/* é😀 */ static const Dsic other;" })
        vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
        for _, it in ipairs(vim.diagnostic.get(0)) do io.write(it.lnum, ":", it.col, " ", it.code, "\n") end"#;
    let setup = setup.replace("{ \"slangish\"", &format!("{{ {:?}", env!("CARGO_BIN_EXE_slangish"))) + script;
    let folder = support::folder(&[
        ("shaders/include/shapes.slang", SHAPES),
        ("main.slang", MAIN),
        ("test.lua", &setup),
        (".git/HEAD", ""),
    ]);
    let output = neovim
        .args(["--clean", "--headless", "-l", "test.lua"])
        .current_dir(&folder)
        .env("XDG_STATE_HOME", folder.path())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "1:26 E0200\n", "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn another_version_of_a_file_leaves_its_buffer_alone() {
    session(|editor| {
        let uri = editor.uri("main.slang").replace("file:", "git:");
        let document = json!({ "uri": uri, "languageId": "slang", "version": 0, "text": "" });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor.change("main.slang", "\u{feff}Absent first;\rAbsent second;");
        editor.notify("textDocument/didClose", json!({ "textDocument": document }));
        let found = std::iter::repeat_with(|| editor.diagnostics("main.slang")).find(|it| !it.is_empty()).unwrap();
        assert_eq!(found[0]["range"]["start"], json!({ "line": 0, "character": 1 }));
    });
}

#[test]
fn an_editor_that_claims_nothing_gets_plain_text_and_the_oldest_kinds() {
    let (folder, text) = (support::folder(&[]), "struct Disc { float radius; }");
    let mut editor = Editor::with_abilities(folder.path(), json!({}), json!({}));
    editor.open("main.slang", text);
    assert_eq!(
        ask(&mut editor, "hover", text, "radius")["contents"],
        json!({ "kind": "plaintext", "value": "float radius" })
    );
    assert_eq!(ask(&mut editor, "documentSymbol", text, "")[0]["kind"], json!(lsp_types::SymbolKind::CLASS));
    editor.stop();
}

#[test]
fn a_message_that_cannot_be_read_costs_only_itself() {
    session(|editor| {
        editor.send_raw(&[r#"{"id": 7, "method": "#.into(), "[1, 2]".into()]);
        for _ in 0..2 {
            assert_eq!(editor.raw_response()["error"]["code"], -32700);
        }
        let document = json!({ "uri": editor.uri("main.slang"), "version": 9 });
        let text = "/* HALF */ int bright() { return 1; }";
        let change = json!({ "method": "textDocument/didChange",
            "params": { "textDocument": document, "contentChanges": [{ "text": text }] } });
        editor.send_raw(&[change.to_string().replace("HALF", r"\udc00")]);
        let symbols = editor.ask("documentSymbol", "main.slang", "", "", json!({}));
        assert_eq!(symbols[0]["selectionRange"]["start"], after("/* ? */ int bright", "int "));
    });
}

#[test]
fn a_request_that_is_cancelled_or_overtaken_is_dropped() {
    session(|editor| {
        let document = json!({ "uri": editor.uri("main.slang"), "version": 9 });
        let symbols = |id: i32| json!({ "id": id, "method": "textDocument/documentSymbol", "params": { "textDocument": document } });
        let cancel = json!({ "method": "$/cancelRequest", "params": { "id": 101 } });
        let change = json!({ "method": "textDocument/didChange",
            "params": { "textDocument": document, "contentChanges": [{ "text": "int later;" }] } });
        // The server's output is full until the first answer is read, so by then the rest has arrived.
        let long = json!({ "id": 100, "method": "x".repeat(1 << 21) });
        let filler = json!({ "method": "$/nothing", "params": ["x".repeat(1 << 21)] });
        editor.send_raw(
            &[long, symbols(101), symbols(102), cancel, change, symbols(103), filler].map(|it| it.to_string()),
        );
        let answers = [(); 4].map(|()| editor.raw_response());
        assert_eq!([&answers[1]["error"]["code"], &answers[2]["error"]["code"]], [-32800, -32801]);
        assert_eq!(answers[3]["result"][0]["name"], "later");
    });
}
