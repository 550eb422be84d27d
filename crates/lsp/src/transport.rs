//! Messages in their frames. The protocol crate's own reader gives up at a bad one.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// A request's result, or the code and the reason of its error.
pub(crate) type Outcome<T> = Result<T, (ErrorCode, String)>;
/// The id of the request that a frame may have been, and why it holds no message.
pub(crate) type Refusal = (Value, ErrorCode, String);

/// Answers a request. A result is JSON already.
pub(crate) fn reply(
    output: &mut impl Write,
    id: Value,
    outcome: Outcome<String>,
) -> io::Result<()> {
    let (key, value) = match outcome {
        Ok(result) => ("result", result),
        Err((code, reason)) => {
            ("error", json!({ "code": code as i32, "message": reason }).to_string())
        }
    };
    write(output, &json!({ "id": id }), key, &value)
}

/// Writes a message of the members of `head` and one more, whose value is JSON already. The protocol
/// crate's own writer would first build a tree of it, which takes too long for a large file.
pub(crate) fn write(
    output: &mut impl Write,
    head: &Value,
    key: &str,
    value: &str,
) -> io::Result<()> {
    let head = head.to_string();
    let head = format!(r#"{},"jsonrpc":"2.0","{key}":"#, head.strip_suffix('}').unwrap_or(&head));
    write!(output, "Content-Length: {}\r\n\r\n{head}{value}}}", head.len() + value.len() + 1)?;
    output.flush()
}

/// The next frame; `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Refusal>> {
    const LENGTH: &str = "content-length:";
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What is left of a bad frame may stand before the next one's header.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value.trim().parse::<u64>().ok();
        } else if line.trim().is_empty() {
            break;
        }
    }
    let Some(length) = length else {
        let reason = "the header gives no Content-Length";
        return Some(Err((Value::Null, ErrorCode::ParseError, reason.to_owned())));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    Some(message(&body))
}

fn message(body: &[u8]) -> Result<Message, Refusal> {
    let value: Value = serde_json::from_slice(body)
        .map_err(|fault| (Value::Null, ErrorCode::ParseError, fault.to_string()))?;
    let id = value.get("id").filter(|id| id.is_string() || id.is_number()).cloned();
    let is_response = value.get("result").or(value.get("error")).is_some();
    let read = serde_json::from_value(value).ok();
    let reason = "this is no request, response or notification";
    read.filter(|message| is_response || !matches!(message, Message::Response(_)))
        .ok_or_else(|| (id.unwrap_or_default(), ErrorCode::InvalidRequest, reason.to_owned()))
}
