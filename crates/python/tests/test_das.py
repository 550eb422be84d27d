"""The package as a user has it: installed from its wheel."""

import doctest
import gzip
import json
import os
import re
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path
from typing import Any

import pytest

import das

GAMES = """[White "Ёлкин"]
[WhiteElo "2100"]

1. e4 {[%clk 0:03:00] [%eval 0.3] Best} (1. d4! d5) 1... e5 {[%eval #-2]} 1-0

[White "Second"]
[WhiteElo "?"]
[Variant "Das"]

1. Aa3 j6 2. Ke3 *
"""
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


@pytest.fixture
def games(tmp_path: Path) -> Path:
    path = tmp_path / "games.pgn.gz"
    path.write_bytes(gzip.compress(GAMES.encode()))
    return path


def test_the_example_in_the_docstring_holds() -> None:
    results = doctest.testmod(das)
    assert results.attempted > 0
    assert results.failed == 0


def test_records_are_read_and_checked(games: Path) -> None:
    first, second = das.read(games, suggest=True)
    assert (first.tags["White"], first.status, first.result) == ("Ёлкин", "valid", "1-0")
    assert [(move.san, move.uci) for move in second.moves] == [("Aa3", "l1a3"), ("j6", "j9j6")]
    [error] = second.diagnostics
    assert (second.status, error.code, error.line, error.ply) == ("invalid", "illegal-move", 10, 3)
    assert das.parse(GAMES.encode("cp1251"), encoding="windows-1251")[0].tags == first.tags


def test_a_hidden_error_leaves_a_record_not_checked() -> None:
    assert das.parse(GAMES, severities={"illegal-move": "allow"})[1].status == "not-checked"


def test_what_cannot_be_used_raises_a_clear_exception(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="none.pgn"):
        das.read(tmp_path / "none.pgn")
    with pytest.raises(OSError, match="cannot read"):
        list(das.read(tmp_path))
    with pytest.raises(das.Error, match='lang="xx"'):
        das.Checker(lang="xx")
    with pytest.raises(das.FenError):
        das.Position("8/8 w")
    with pytest.raises(das.MoveError, match="own pawn"):
        das.Position().after("Ke2")
    with pytest.raises(das.UnprovedError):
        das.Position(variant="chess").solve("#9", max_nodes=10)
    with pytest.raises(das.UnwritableError, match="Ke3"):
        das.parse(GAMES)[1].game()
    assert len(das.parse(GAMES)[1].game(partial=True).main_line) == 2


def test_a_tree_is_walked_and_edited() -> None:
    game = das.parse(GAMES)[0].game()
    e4, e5 = game.main_line
    d4 = game.root.children[1]
    assert (e4.clock, e4.eval, e5.eval_mate, d4.nags) == (180.0, 0.3, -2, [1])
    assert e5.parent == e4 == game.root.play("e2e4")
    d4.promote()
    d4.play("d5", "c4").add_comment("The gambit")
    e4.remove()
    game.set_tag("Result", "*")
    assert str(game).endswith("1. d4 $1 d5 2. c4 {The gambit} *\n\n")
    with pytest.raises(das.Error, match="removed"):
        e5.add_nag(1)


def test_positions_are_values_that_can_be_solved_and_drawn() -> None:
    start = das.Position(variant="chess")
    assert len({start.after("Nf3", "Nf6", "d4"), start.after("d4", "Nf6", start.move("Nf3"))}) == 1
    assert (len(das.Position().legal_moves), das.Position().pieces["l1"]) == (49, "A")
    [solution] = das.Position(MORPHY).solve("#2")
    assert (solution.moves[0].piece, solution.moves[0].target) == ("R", "a6")
    assert start._repr_svg_() == start.svg() != start.svg(marked=["e4"])
    assert das.parse(f'[FEN "{MORPHY}"] *', stipulation="#2")[0].verdict == "sound"


def test_records_are_converted_mended_and_written(tmp_path: Path) -> None:
    records = das.parse(GAMES)
    assert [it["status"] for it in json.loads(das.convert(records, "json"))] == ["valid", "invalid"]
    assert das.convert(records[:1], notation="uci", omit=["tags", "comments", "variations"]) == (
        "1. e2e4 e7e5 1-0\n\n"
    )
    assert das.Checker().fix("1. e4+  *") == "1. e4  *"
    assert das.html_page("Two", iter(records)).count('class="summary"') == 2

    path = tmp_path / "own.pgn"
    path.write_text(GAMES, encoding="utf-8")
    with pytest.raises(das.UnwritableError):
        das.write(path, das.read(path), "popeye")
    assert path.read_text(encoding="utf-8") == GAMES
    das.write(path, das.read(path))
    assert [record.status for record in das.read(path)] == ["valid", "invalid"]
    assert list(tmp_path.iterdir()) == [path]


def test_columns_reach_pandas_and_polars(games: Path) -> None:
    moves = das.table(games, "move", ["game", "san", "clk"])
    assert moves.to_polars().rows()[:3] == [(1, "e4", 180.0), (1, "e5", None), (2, "Aa3", None)]
    frame = das.table(games).to_pandas()
    assert (list(frame["status"]), frame["WhiteElo"].sum()) == (["valid", "invalid"], 2100)

    games.write_bytes(games.read_bytes()[:-20])
    with pytest.raises(das.Error, match="cut off"):
        das.table(games)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_a_proof_leaves_the_gil_free_and_can_be_interrupted() -> None:
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        das.Position(variant="chess").solve("#20", max_nodes=10**15)


def test_the_command_is_installed(games: Path) -> None:
    command = Path(sysconfig.get_path("scripts"), "das")
    run = subprocess.run([command, "check", games], capture_output=True, text=True, check=False)
    assert run.returncode == 1
    assert "error[illegal-move]" in run.stdout


def test_the_examples_in_the_manual_run(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(os.environ.get("DAS_CHECKOUT", Path(__file__).parent / "../../.."))
    manual = Path("docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    names: dict[str, Any] = {}
    exec("\n".join(examples), names)
    assert names["frame"].columns == ["White", "ply", "san", "clk"]
    assert names["svg"].startswith("<svg")
