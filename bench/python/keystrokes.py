"""Times `das lsp` from a keystroke to its diagnostics, in a file of 10,000 games.

Usage: python keystrokes.py DAS MASTERS.pgn.gz. It exits with 1 if the slowest takes over 50 ms.
"""

import gzip
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Any

GAMES = 10_000
FILE = {"uri": "untitled:masters.pgn", "version": 1}


def send(pipe: IO[bytes], **message: Any) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int(pipe.readline().split()[-1])
    pipe.readline()
    return pipe.read(length)


def main() -> None:
    archive = gzip.decompress(Path(sys.argv[2]).read_bytes()).decode(errors="replace")
    text = "[Event ".join(archive.split("[Event ")[: GAMES + 1])
    lines = [number for number, line in enumerate(text.split("\n")) if line.startswith("1.")]
    server = subprocess.Popen([sys.argv[1], "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    to_server, from_server = server.stdin, server.stdout
    assert to_server
    assert from_server

    def timed(method: str, params: dict[str, Any]) -> tuple[float, bytes]:
        start = time.perf_counter()
        send(to_server, method=f"textDocument/{method}", params=params)
        answer = receive(from_server)
        return (time.perf_counter() - start) * 1e3, answer

    send(to_server, id=1, method="initialize", params={"capabilities": {}})
    receive(from_server)
    opening, _ = timed("didOpen", {"textDocument": {**FILE, "languageId": "pgn", "text": text}})
    times = []
    for line in lines[:: GAMES // 100]:
        # A letter that spoils the first move, and its deletion.
        for end, typed in (2, "K"), (3, ""):
            place = {"start": {"line": line, "character": 2}}
            change = {"range": {**place, "end": {"line": line, "character": end}}, "text": typed}
            taken, answer = timed("didChange", {"textDocument": FILE, "contentChanges": [change]})
            assert (b'"severity":1' in answer) == bool(typed), line
            times.append(taken)
    server.kill()
    median, slowest = statistics.median(times), max(times)
    print(f"opening: {opening:.0f} ms; a keystroke: {median:.1f} ms, at most {slowest:.1f} ms")
    sys.exit(0 if slowest <= 50 else 1)


if __name__ == "__main__":
    main()
