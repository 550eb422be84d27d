"""The package as a user has it: installed from its wheel."""

import copy
import csv
import doctest
import gzip
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import sysconfig
import threading
import zipfile
from collections.abc import Callable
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
    before = copy.deepcopy(game)
    with pytest.raises(das.MoveError):
        e5.play("Nf3", "Nf3")
    with pytest.raises(TypeError):
        game.tags["White"] = "Me"  # type: ignore[index]
    assert str(game) == str(before)
    e4.remove()
    assert len(before.root.children) == 2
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


def test_a_position_is_copied_with_all_that_its_fen_leaves_open() -> None:
    for position in das.Position(variant="chess960"), das.Position(rulings="S5=slide"):
        assert pickle.loads(pickle.dumps(position)) == eval(repr(position)) == position
        assert das.Position(position.fen) != position


def test_a_record_has_its_positions_its_solution_and_its_diagram() -> None:
    game = das.parse(GAMES)[0]
    assert game.positions == [node.position for node in game.game().main_line]
    assert game.svg(ply=0) != game.svg() == game.game()._repr_svg_()
    [problem] = das.parse(f'[FEN "{MORPHY}"] 1. Ra5 *', stipulation="#2", solve=True)
    assert (problem.status, problem.verdict, problem.passes) == ("valid", "unsound", False)
    assert "1. Ra6 $1" in str(problem.solution)


def test_an_option_that_a_format_would_ignore_is_refused() -> None:
    with pytest.raises(das.Error, match="no use for omit"):
        das.Writer("json", omit=["comments"])
    with pytest.raises(das.Error, match="no use for lang"):
        das.Writer("epd", lang="de")
    assert "e:d5" in das.convert(das.parse("1. e4 d5 2. exd5 *"), captures="colon")


def test_what_was_asked_for_and_not_done_gets_a_warning(games: Path) -> None:
    with pytest.warns(UserWarning, match="Record 2, invalid"):
        assert "1. Aa3" in das.convert(das.read(games), notation="uci")
    with pytest.warns(UserWarning, match='"SAN" is empty') as caught:
        das.table(games, "move", ["SAN", "White", "emt"])
    assert len(caught) == 1


def test_the_ending_of_a_file_gives_its_format_and_compression(games: Path) -> None:
    packed = games.with_name("all.jsonl.gz")
    das.write(packed, das.read(games))
    assert json.loads(gzip.decompress(packed.read_bytes()).splitlines()[0])["status"] == "valid"
    das.write(games, das.read(games))
    assert gzip.decompress(games.read_bytes()).decode() == das.convert(das.parse(GAMES))


@pytest.mark.parametrize(
    ("content", "to"),
    [
        (GAMES.encode("cp1251"), "pgn"),
        (gzip.compress(GAMES.encode())[:-20], "pgn"),
        (b"1. e4 {Best} *", "epd"),
    ],
    ids=["guessed", "cut-off", "lossy"],
)
def test_a_file_is_not_replaced_by_less_than_it_holds(
    tmp_path: Path, content: bytes, to: str
) -> None:
    path = tmp_path / "own.pgn"
    path.write_bytes(content)
    with pytest.raises(das.UnwritableError, match="left as it is"):
        das.write(path, das.read(path), to)
    assert path.read_bytes() == content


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


@pytest.mark.parametrize("columns", ["san,file,White,ply,WhiteElo,game,clk", "status", "uci"])
def test_a_table_has_the_cells_of_the_command(tmp_path: Path, columns: str) -> None:
    path = tmp_path / "two.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.pgn", GAMES)
        archive.writestr("b.pgn", '[White "No moves"] *\n\n' + GAMES)
    convert = ["convert", "--to=csv", "--per=move", f"--columns={columns}", str(path)]
    run = subprocess.run([sys.executable, "-m", "das", *convert], capture_output=True, check=False)
    _, *expected = csv.reader(run.stdout.decode().splitlines())
    rows = das.table(path, "move", columns.split(",")).to_polars().rows()
    assert len(rows) == 8
    assert [["" if cell is None else str(cell) for cell in row] for row in rows] == expected


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
@pytest.mark.parametrize("way", ["solve", "parse", "read"])
def test_a_proof_leaves_the_gil_free_and_can_be_interrupted(tmp_path: Path, way: str) -> None:
    start, path = das.Position(variant="chess"), tmp_path / "endless.epd"
    path.write_text(start.fen.removesuffix("0 1") + "dm 20;", encoding="utf-8")
    ways: dict[str, Callable[[], object]] = {
        "solve": lambda: start.solve("#20", max_nodes=10**15),
        "parse": lambda: das.parse(path.read_bytes(), max_nodes=10**15),
        "read": lambda: next(das.read(path, max_nodes=10**15)),
    }
    # A shell's background job inherits an ignored SIGINT, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ways[way]()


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
