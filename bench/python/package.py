"""Times the Python package beside python-chess and rust-pgn-reader-python-binding.

Usage: python package.py MASTERS.pgn.gz, with an optimised wheel and both peers installed. It exits
with 1 if a target is missed.
"""

import gzip
import importlib
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import chess.pgn

import das

# Each of these reads a file, and returns the number of its moves.
Work = Callable[[Path], int]


def walk(path: Path) -> int:
    return sum(1 for record in das.read(path, threads=1) for move in record.moves if move.uci)


def walk_with_python_chess(path: Path) -> int:
    with path.open(encoding="utf-8", errors="replace") as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return sum(1 for game in games for move in game.mainline_moves() if move.uci())


def columns(path: Path) -> int:
    return len(das.table(path, "move", ["game", "uci", "clk", "eval"]))


@cache
def texts(path: Path) -> list[str]:
    """The binding takes one string for each game. Making them is not counted in its time."""
    games = path.read_text(encoding="utf-8", errors="replace").split("[Event ")[1:]
    return ["[Event " + game for game in games]


def columns_with_binding(path: Path) -> int:
    binding = importlib.import_module("rust_pgn_reader_python_binding")
    return int(binding.parse_games_from_strings(texts(path)).num_moves)


def timed(work: Work, path: Path) -> tuple[float, int]:
    start = time.perf_counter()
    moves = work(path)
    return time.perf_counter() - start, moves


def compare(name: str, ours: Work, theirs: Work, path: Path, rounds: int, target: float) -> bool:
    pairs = [(timed(ours, path), timed(theirs, path)) for _ in range(rounds)]
    if any(own[1] != other[1] for own, other in pairs):
        sys.exit(f"{name}: the two count other moves: {pairs[0]}")
    own, other = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    ratio = statistics.median(other[0] / own[0] for own, other in pairs)
    print(f"| {name} | {own:.2f} | {other:.2f} | {ratio:.1f}× | {target}× |", flush=True)
    return ratio >= target


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "masters.pgn")
        path.write_bytes(gzip.decompress(Path(sys.argv[1]).read_bytes()))
        columns_with_binding(path)
        print("| Work | das, seconds | The other | Ratio | Target |")
        held = [
            compare("Columns", columns, columns_with_binding, path, 7, 1),
            compare("Walking every move", walk, walk_with_python_chess, path, 1, 50),
        ]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
