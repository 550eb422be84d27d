"""Reads, checks, edits, converts, solves and draws records of Das chess and orthodox chess.

>>> import das
>>> [record] = das.parse("1. e4 e5 2. Ke3 *")
>>> record.status, [move.uci for move in record.moves], record.diagnostics[0].code
('invalid', ['e2e4', 'e7e5'], 'illegal-move')
"""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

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


def read(path: str | PathLike[str], **options: Any) -> Iterator[Record]:
    """Yield the checked records of a file of any size. The options are those of `Checker`."""
    return Checker(**options).read(path)


def parse(text: str | bytes, **options: Any) -> list[Record]:
    """Return the checked records of a text, or of a file's bytes."""
    return Checker(**options).parse(text)


def table(
    path: str | PathLike[str],
    per: Literal["game", "move"] = "game",
    columns: Sequence[str] = (),
    **options: Any,
) -> Table:
    """Return a file as columns, for pandas, Polars, DuckDB or anything else that reads Arrow."""
    return Checker(**{"prove": False, **options}).table(path, per, columns)


def _texts(records: Iterable[Record | Game], writer: Writer) -> Iterator[str]:
    for record in records:
        yield writer.write(record.to_record() if isinstance(record, Game) else record)
    yield writer.finish()


def convert(records: Iterable[Record | Game], to: str = "pgn", **options: Any) -> str:
    """Return records as the text of a file. The options are those of `Writer`."""
    return "".join(_texts(records, Writer(to, **options)))


def write(
    path: str | PathLike[str], records: Iterable[Record | Game], to: str = "pgn", **options: Any
) -> None:
    """Write records to a file in UTF-8.

    The file is replaced only when it is complete, so `records` may come from that very file.
    """
    target, writer = Path(path).resolve(), Writer(to, **options)
    with TemporaryDirectory(dir=target.parent, prefix=".das-") as folder:
        draft = Path(folder, target.name)
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(_texts(records, writer))
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
