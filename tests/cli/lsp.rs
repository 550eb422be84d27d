//! `das lsp`, over its pipes and in a real editor.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

use crate::{folder::Folder, support};

struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
}

impl Client {
    fn start(folder: &Folder, encodings: &[&str], text: &str) -> Client {
        let mut command = support::command();
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let path = folder.path("my games/a.pgn").display().to_string().replace('\\', "/");
        let uri = format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"));
        let mut client = Client { server, output, uri };
        client.ask(
            "initialize",
            json!({ "capabilities": { "general": { "positionEncodings": encodings } } }),
        );
        let file = json!({ "uri": client.uri, "languageId": "pgn", "version": 1, "text": text });
        client.tell("textDocument/didOpen", json!({ "textDocument": file }));
        client
    }

    fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(self.output.read_line(&mut header).unwrap() > 0, "the server has ended");
            }
            let mut body = vec![0; header.trim().rsplit(' ').next().unwrap().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri });
        self.send(
            &json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params }).to_string(),
        );
        self.until(|message| message["id"] == 7)["result"].take()
    }

    fn diagnostics(&mut self) -> Value {
        self.until(|it| it["method"] == "textDocument/publishDiagnostics")["params"]["diagnostics"]
            .take()
    }

    fn change(&mut self, range: &Value, text: &Value) {
        let changes = json!([{ "range": range, "text": text }]);
        let file = json!({ "uri": self.uri, "version": 2 });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": file, "contentChanges": changes }),
        );
    }

    fn end(mut self) {
        self.ask("shutdown", json!({}));
        self.tell("exit", Value::Null);
        assert_eq!(self.server.wait().unwrap().code(), Some(0));
    }
}

fn at(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

#[test]
fn columns_count_in_the_clients_units_and_a_suggestion_mends_its_move() {
    let text = "[Event \"a\"]\r\n\r\n1. e4 {ё😀} e5 2. Nf4 Nc6 3. Nxe5 Nxe5 *\r\n";
    for (encodings, column) in [(&[][..], 18), (&["utf-7", "utf-8"], 21), (&["utf-32"], 17)] {
        let mut client = Client::start(&Folder::with(&[]), encodings, text);
        let error = client.diagnostics()[0].take();
        assert_eq!(
            (&error["code"], &error["range"]["start"]),
            (&json!("illegal-move"), &at(2, column))
        );
        let params = json!({ "range": error["range"], "context": { "diagnostics": [] } });
        let action = client.ask("textDocument/codeAction", params)[0].take();
        assert_eq!(action["title"], "Write 2. Nf3");
        let edit = &action["edit"]["changes"][&client.uri][0];
        client.change(&edit["range"], &edit["newText"]);
        assert_eq!(client.diagnostics(), json!([]));
        client.end();
    }
}

#[test]
fn each_kind_of_action_comes_when_it_is_wanted() {
    let mut client = Client::start(&Folder::with(&[]), &[], "1. e4+ e5+ *");
    let (quick, all) = ("quickfix", "source.fixAll");
    for (only, trigger, expected) in [
        (Value::Null, 2, &[quick][..]),
        (Value::Null, 1, &[quick, all]),
        (json!(["source"]), 2, &[all]),
        (json!([quick, all]), 2, &[quick, all]),
        (json!(["refactor"]), 1, &[]),
    ] {
        let context = json!({ "diagnostics": [], "only": only, "triggerKind": trigger });
        let range = json!({ "start": at(0, 4), "end": at(0, 4) });
        let actions =
            client.ask("textDocument/codeAction", json!({ "range": range, "context": context }));
        let kinds = Vec::from_iter(actions.as_array().unwrap().iter().map(|it| it["kind"].clone()));
        assert_eq!(kinds, expected, "{only}");
    }
    client.end();
}

#[test]
fn the_nearest_config_is_honoured_and_read_again() {
    let folder = Folder::with(&[("my games/das.toml", "deny = ['check-mark']")]);
    let mut client = Client::start(&folder, &[], "1. e4+ *");
    assert_eq!(client.diagnostics()[0]["severity"], 1);
    folder.write("my games/das.toml", "deny = 3");
    client.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    let complaint = client.until(|message| message["method"] == "window/showMessage");
    assert!(complaint["params"]["message"].as_str().unwrap().contains("das.toml:1:8"));
    assert_eq!(client.diagnostics()[0]["severity"], 2);
    assert_eq!(client.ask("textDocument/formatting", json!({ "options": {} })), Value::Null);
    client.end();
}

#[test]
fn an_edit_cancels_a_proof_that_would_never_end() {
    let folder = Folder::with(&[("my games/das.toml", "max-nodes = 1000000000000000")]);
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let mut client =
        Client::start(&folder, &[], &format!("[FEN \"{start}\"]\n[Stipulation \"#20\"]\n\n*"));
    assert_eq!(client.diagnostics(), json!([]));
    client.change(&json!({ "start": at(1, 16), "end": at(1, 17) }), &json!(""));
    assert_eq!(client.diagnostics(), json!([]));
    assert_eq!(client.diagnostics()[0]["code"], "no-solution");
    assert_eq!(client.ask("textDocument/documentSymbol", json!({}))[0]["detail"], "unsound");
    client.end();
}

#[test]
fn a_bad_message_gets_an_error_and_ends_nothing() {
    let mut client = Client::start(&Folder::with(&[]), &[], "1. e4 *");
    let bodies = [
        ("{not json", -32700),
        ("[1]", -32600),
        (r#"{"id":1}"#, -32600),
        (r#"{"id":1,"method":"no/such"}"#, -32601),
        (r#"{"id":1,"method":"textDocument/hover","params":3}"#, -32602),
        (
            r#"{"id":1,"method":"textDocument/formatting","params":{"textDocument":{"uri":"a:b"}}}"#,
            -32602,
        ),
    ];
    for (body, code) in bodies {
        client.send(body);
        assert_eq!(client.until(|it| it.get("error").is_some())["error"]["code"], code, "{body}");
    }
    write!(client.server.stdin.as_ref().unwrap(), "Content-Length: many\r\n\r\n{{}}").unwrap();
    client.tell("textDocument/didChange", json!(3));
    client.change(&json!({ "start": at(99, 99), "end": at(0, 99) }), &json!(" {end}"));
    let hover = client.ask("textDocument/hover", json!({ "position": at(0, 4) }));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("4P3"), "{hover}");
    client.end();
}

#[test]
fn moves_are_completed_in_the_records_letters_but_not_in_its_text() {
    let text = "[PieceLetters \"de\"]\n\n1. e4 {a b} e5 (1... S) * ";
    let mut client = Client::start(&Folder::with(&[]), &[], text);
    let mut labels = |position| {
        let items = client.ask("textDocument/completion", json!({ "position": position }));
        Vec::from_iter(items.as_array().into_iter().flatten().map(|item| item["label"].clone()))
    };
    let replies = labels(at(2, 22));
    assert!(replies.len() == 20 && replies.contains(&json!("Sf6")), "{replies:?}");
    assert!(labels(at(2, 9)).is_empty() && labels(at(0, 16)).is_empty());
    assert!(labels(at(2, 26)).is_empty());
    client.end();
}

#[test]
fn a_large_file_is_coloured_only_by_ranges() {
    let text = format!("1. e4 *\n\n1. d4 {{{}}} *", "word ".repeat(110_000));
    let mut client = Client::start(&Folder::with(&[]), &[], &text);
    assert_eq!(client.ask("textDocument/semanticTokens/full", json!({})), Value::Null);
    let range = json!({ "range": { "start": at(0, 0), "end": at(0, 5) } });
    let tokens = client.ask("textDocument/semanticTokens/range", range);
    assert_eq!(tokens["data"], json!([0, 0, 2, 2, 0, 0, 3, 2, 3, 0, 0, 3, 1, 6, 0]));
    client.end();
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_gets_every_feature() {
    let folder = Folder::with(&[]);
    let run = Command::new("nvim")
        .args(["--clean", "--headless", "-n", "-l"])
        .args([support::root().join("tests/neovim/features.lua"), folder.path("a.pgn")])
        .arg(env!("CARGO_BIN_EXE_das"))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() && said.contains("all features work"), "{said}");
}
