"""Reads, checks, edits, converts, solves and draws records of Das chess and orthodox chess.

>>> import das
>>> [record] = das.parse("1. e4 e5 2. Ke3 *")
>>> record.status, [move.uci for move in record.moves], record.diagnostics[0].code
('invalid', ['e2e4', 'e7e5'], 'illegal-move')
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict

from das import _das
from das._das import (
    Checker,
    Diagnostic,
    Error,
    FenError,
    Game,
    Move,
    MoveError,
    Node,
    Position,
    Record,
    Solution,
    Table,
    UnprovedError,
    UnwritableError,
    Writer,
    __version__,
    html_page,
)

__all__ = [
    "Checker",
    "Diagnostic",
    "Error",
    "FenError",
    "Game",
    "Move",
    "MoveError",
    "Node",
    "Position",
    "Record",
    "Solution",
    "Table",
    "UnprovedError",
    "UnwritableError",
    "Writer",
    "__version__",
    "convert",
    "html_page",
    "parse",
    "read",
    "table",
    "write",
]

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Checking(TypedDict, total=False):
    config: str | PathLike[str] | None
    variant: str | None
    lang: str | None
    rulings: str | None
    encoding: str | None
    stipulation: str | None
    severities: Mapping[str, Literal["allow", "warn", "deny"]] | None
    prove: bool
    suggest: bool
    solve: bool
    max_nodes: int | None
    threads: int | None


class _Writing(TypedDict, total=False):
    notation: str | None
    lang: str | None
    castling: str | None
    captures: Literal["x", "colon"] | None
    width: int | None
    fens: bool
    omit: Sequence[str]


def read(path: str | PathLike[str], **options: Unpack[_Checking]) -> Iterator[Record]:
    """Yield the checked records of a file of any size. The options are those of `Checker`."""
    return Checker(**options).read(path)


def parse(text: str | bytes, **options: Unpack[_Checking]) -> list[Record]:
    """Return the checked records of a text, or of a file's bytes."""
    return Checker(**options).parse(text)


def table(
    path: str | PathLike[str],
    per: Literal["game", "move"] = "game",
    columns: Sequence[str] = (),
    **options: Unpack[_Checking],
) -> Table:
    """Return a file as columns, for pandas, Polars, DuckDB or anything else that reads Arrow."""
    options.setdefault("prove", False)
    return Checker(**options).table(path, per, columns)


def _texts(records: Iterable[Record | Game], writer: Writer) -> Iterator[str]:
    yield from map(writer.write, records)
    yield writer.finish()


def convert(records: Iterable[Record | Game], to: str = "pgn", **options: Unpack[_Writing]) -> str:
    """Return records as the text of a file. The options are those of `Writer`."""
    return "".join(_texts(records, Writer(to, **options)))


def _format_of(path: Path) -> str:
    packed = path.suffix.lower() in (".gz", ".zst", ".bz2")
    ending = (path.with_suffix("") if packed else path).suffix.lower()[1:]
    if ending in ("csv", "tsv"):
        raise Error(f"{path}: records are not written as a table; see das.table")
    others = {"ndjson": "jsonl", "fen": "epd", "inp": "popeye"}
    return ending if ending in ("json", "jsonl", "epd") else others.get(ending, "pgn")


def _loss(record: Record, to: str) -> str | None:
    """Say what of a record's own file would be gone, if the record were written in its place."""
    if record.member is not None or to not in ("pgn", "json", "jsonl"):
        return f"to={to!r} cannot hold all of it"
    codes = ("undecodable-bytes", "guessed-encoding", "unreadable-file")
    return next((str(it) for it in record.diagnostics if it.code in codes), None)


def write(
    path: str | PathLike[str],
    records: Iterable[Record | Game],
    to: str | None = None,
    **options: Unpack[_Writing],
) -> None:
    """Write records in UTF-8. The path's ending gives the compression, and the default of `to`.

    The file is replaced only when it is complete, so `records` may come from that very file.
    That raises UnwritableError if text would be lost, as when its encoding had to be guessed.
    """
    target = Path(path)
    kind = to or _format_of(target)

    def guarded(record: Record | Game) -> Record | Game:
        if isinstance(record, Record) and record.file and (loss := _loss(record, kind)):
            if target.exists() and target.samefile(record.file):
                raise UnwritableError(f"{target} is left as it is; write to another file: {loss}")
        return record

    _das.replace_file(target, _texts(map(guarded, records), Writer(kind, **options)))
