//! What each message asks for.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    sync::mpsc::Sender,
    thread,
};

use das::{Cancel, Proved};
use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types::{self as lsp, MessageType, TextDocumentIdentifier};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    buffer::{Buffer, Unit},
    outline::TOKEN_TYPES,
    transport::{self, Outcome, Refusal},
};

pub(crate) enum Event {
    Message(Result<Message, Refusal>),
    Proved(String, Box<Proved>),
    /// The client has gone.
    End,
}

pub(crate) struct Server<W> {
    output: W,
    events: Sender<Event>,
    /// `None` until the client has introduced itself.
    client: Option<Client>,
    buffers: BTreeMap<String, Buffer>,
    pub(crate) is_shut_down: bool,
}

#[derive(Clone, Copy)]
struct Client {
    unit: Unit,
    watches_files: bool,
}

const PUBLISH: &str = "textDocument/publishDiagnostics";

/// Editors ask for all the colours after every edit, and diagnostics would have to wait for them. A
/// larger file is coloured only by the ranges that are on the screen.
const MOST_COLOURED_WHOLE: usize = 512 << 10;

fn read<P: DeserializeOwned>(params: Value) -> Outcome<P> {
    serde_json::from_value(params).map_err(|fault| (ErrorCode::InvalidParams, fault.to_string()))
}

/// The protocol's types have only texts as their keys, so they can always be written.
fn text(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_else(|_| Value::Null.to_string())
}

fn not_open(uri: &lsp::Uri) -> (ErrorCode, String) {
    (ErrorCode::InvalidParams, format!("{} is not open", uri.as_str()))
}

impl<W: Write> Server<W> {
    pub(crate) fn new(output: W, events: Sender<Event>) -> Self {
        Server { output, events, client: None, buffers: BTreeMap::new(), is_shut_down: false }
    }

    /// Says whether to go on.
    pub(crate) fn handle(&mut self, event: Event) -> io::Result<bool> {
        match event {
            Event::End => return Ok(false),
            Event::Proved(uri, proved) => {
                if let Some(buffer) = self.buffers.get_mut(&uri) {
                    buffer.has_news |= buffer.document.accept(*proved);
                }
            }
            Event::Message(Err((id, code, reason))) => {
                transport::reply(&mut self.output, id, Err((code, reason)))?
            }
            Event::Message(Ok(Message::Response(_))) => {}
            Event::Message(Ok(Message::Request(Request { id, method, params }))) => {
                let outcome = self.answer(&method, params);
                transport::reply(&mut self.output, json!(id), outcome)?;
            }
            Event::Message(Ok(Message::Notification(Notification { method, params }))) => {
                if method == "exit" {
                    return Ok(false);
                }
                let said = self.client.map(|client| self.take_in(client, &method, params));
                let replies = said.transpose().unwrap_or_else(|(_, reason)| {
                    Some(vec![complaint("window/logMessage", format!("{method}: {reason}"))])
                });
                replies.into_iter().flatten().try_for_each(|it| it.write(&mut self.output))?;
            }
        }
        Ok(true)
    }

    fn buffer(&self, document: &TextDocumentIdentifier) -> Outcome<&Buffer> {
        self.buffers.get(document.uri.as_str()).ok_or_else(|| not_open(&document.uri))
    }

    fn answer(&mut self, method: &str, params: Value) -> Outcome<String> {
        let refuse = |code, reason: &str| Err((code, reason.to_owned()));
        match (method, self.client) {
            ("initialize", None) => return Ok(text(self.initialize(&params))),
            (_, None) => return refuse(ErrorCode::ServerNotInitialized, "send `initialize` first"),
            ("initialize", _) => return refuse(ErrorCode::InvalidRequest, "it is initialized"),
            _ if self.is_shut_down => return refuse(ErrorCode::InvalidRequest, "it is shut down"),
            _ => {}
        }
        Ok(match method {
            "shutdown" => {
                self.is_shut_down = true;
                self.buffers.clear();
                text(())
            }
            "textDocument/hover" => {
                let at: lsp::TextDocumentPositionParams = read(params)?;
                text(self.buffer(&at.text_document)?.hover(at.position))
            }
            "textDocument/completion" => {
                let at: lsp::TextDocumentPositionParams = read(params)?;
                text(self.buffer(&at.text_document)?.completions(at.position))
            }
            "textDocument/codeAction" => {
                let lsp::CodeActionParams { text_document, range, context, .. } = read(params)?;
                text(self.buffer(&text_document)?.actions(range, &context))
            }
            "textDocument/semanticTokens/range" => {
                let lsp::SemanticTokensRangeParams { text_document, range, .. } = read(params)?;
                let buffer = self.buffer(&text_document)?;
                text(lsp::SemanticTokens {
                    result_id: None,
                    data: buffer.tokens(buffer.offsets(range)),
                })
            }
            "textDocument/semanticTokens/full" => {
                let buffer = self.named_in(params)?;
                let is_small = buffer.document.text().len() <= MOST_COLOURED_WHOLE;
                let data = is_small.then(|| buffer.tokens(0..usize::MAX));
                text(data.map(|data| lsp::SemanticTokens { result_id: None, data }))
            }
            "textDocument/formatting" => {
                let buffer = self.named_in(params)?;
                // Formatting on save must not rewrite a file without its settings.
                if let Some(fault) = &buffer.config_fault {
                    return refuse(ErrorCode::RequestFailed, fault);
                }
                text(buffer.formatting())
            }
            "textDocument/documentSymbol" => text(self.named_in(params)?.symbols()),
            "textDocument/foldingRange" => text(self.named_in(params)?.folds()),
            _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not served"))),
        })
    }

    fn named_in(&self, params: Value) -> Outcome<&Buffer> {
        self.buffer(&read::<lsp::DocumentSymbolParams>(params)?.text_document)
    }

    /// Only two of the client's capabilities matter, so the others may be in any form.
    fn initialize(&mut self, params: &Value) -> Value {
        let capability = |path: &str| params.pointer(&format!("/capabilities/{path}")).cloned();
        let offers = capability("general/positionEncodings").and_then(|it| read(it).ok());
        let unit = Unit::among(&offers.unwrap_or_else(Vec::new));
        let watching = capability("workspace/didChangeWatchedFiles/dynamicRegistration");
        self.client = Some(Client { unit, watches_files: watching == Some(json!(true)) });
        let legend = json!({ "tokenTypes": TOKEN_TYPES.map(|it| it.1), "tokenModifiers": [] });
        json!({
            "serverInfo": { "name": "das", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": unit.kind(),
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp::TextDocumentSyncKind::INCREMENTAL,
                },
                "hoverProvider": true,
                "completionProvider": {},
                "codeActionProvider": { "codeActionKinds": ["quickfix", "source.fixAll"] },
                "documentFormattingProvider": true,
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "semanticTokensProvider": { "legend": legend, "full": true, "range": true },
            },
        })
    }

    /// Acts on a notification, and gives what the client should hear about it.
    fn take_in(&mut self, client: Client, method: &str, params: Value) -> Outcome<Vec<Message>> {
        let mut opened = Vec::new();
        match method {
            "initialized" if client.watches_files => {
                let params = json!({ "registrations": [{
                    "id": "config",
                    "method": "workspace/didChangeWatchedFiles",
                    "registerOptions": { "watchers": [{ "globPattern": "**/das.toml" }] },
                }] });
                let method = "client/registerCapability".to_owned();
                return Ok(vec![Request::new(0.into(), method, params).into()]);
            }
            "textDocument/didOpen" => {
                let file = read::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
                opened.push(Buffer::open(file.uri, file.version, &file.text, client.unit));
            }
            "textDocument/didChange" => {
                let lsp::DidChangeTextDocumentParams { text_document: file, content_changes } =
                    read(params)?;
                let buffer = self.buffers.get_mut(file.uri.as_str());
                let buffer = buffer.ok_or_else(|| not_open(&file.uri))?;
                content_changes.iter().for_each(|change| buffer.change(change));
                buffer.version = file.version;
            }
            "textDocument/didClose" => {
                let uri = read::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.buffers.remove(uri.as_str());
                let none = lsp::PublishDiagnosticsParams::new(uri, Vec::new(), None);
                return Ok(vec![notification(PUBLISH, none)]);
            }
            "workspace/didChangeWatchedFiles" | "workspace/didChangeConfiguration" => {
                opened.extend(self.buffers.values().map(|old| {
                    Buffer::open(old.uri.clone(), old.version, old.document.text(), client.unit)
                }));
            }
            _ => {}
        }
        let mut faults = Vec::new();
        for buffer in opened {
            let fault = buffer.config_fault.clone();
            self.buffers.insert(buffer.uri.as_str().to_owned(), buffer);
            faults.extend(fault.filter(|fault| !faults.contains(fault)));
        }
        Ok(faults.into_iter().map(|fault| complaint("window/showMessage", fault)).collect())
    }

    /// Tells of the diagnostics that have changed, and starts the proofs that are due.
    pub(crate) fn publish(&mut self) -> io::Result<()> {
        for (uri, buffer) in &mut self.buffers {
            if std::mem::take(&mut buffer.has_news) {
                let (diagnostics, version) = (buffer.diagnostics(), Some(buffer.version));
                let params =
                    lsp::PublishDiagnosticsParams::new(buffer.uri.clone(), diagnostics, version);
                let head = json!({ "method": PUBLISH });
                transport::write(&mut self.output, &head, "params", &text(params))?;
            }
            if buffer.proofs.is_none() {
                let cancel = buffer.proofs.insert(Cancel::new()).clone();
                let Some(proofs) = buffer.document.proofs() else { continue };
                let (uri, events) = (uri.clone(), self.events.clone());
                let deliver =
                    move |proved| _ = events.send(Event::Proved(uri.clone(), Box::new(proved)));
                let prover = thread::Builder::new().stack_size(8 << 20);
                // Without a thread the problems stay replayed, and the next edit tries again.
                let _ = prover.spawn(move || proofs.run(&cancel, deliver));
            }
        }
        Ok(())
    }
}

fn notification(method: &str, params: impl Serialize) -> Message {
    Notification::new(method.to_owned(), params).into()
}

fn complaint(method: &str, message: String) -> Message {
    notification(method, lsp::ShowMessageParams { typ: MessageType::ERROR, message })
}
