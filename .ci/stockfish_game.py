"""Plays and reviews chess with the installed Stockfish. python-chess is the referee."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn


def run(home: Path, arguments: str, lines: str = "") -> str:
    """What a quiet game of chess prints. A refusal or a warning is a failure."""
    binary = Path(sys.argv[1]).resolve()
    (home / "out.pgn").unlink(missing_ok=True)
    done = subprocess.run(
        [binary, "--game", "chess", "--quiet", "--strict", *arguments.split()],
        input=lines,
        capture_output=True,
        text=True,
        cwd=home,
        env={"HOME": str(home), "PATH": os.environ["PATH"]},
        timeout=300,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, ""), done
    return done.stdout


def saved(home: Path) -> chess.pgn.Game:
    with (home / "out.pgn").open() as file:
        game = chess.pgn.read_game(file)
    assert game is not None and not game.errors
    return game


def plays_a_whole_game(home: Path) -> None:
    run(home, "--computer both --level 3", "save out.pgn\n")
    game = saved(home)
    outcome = game.end().board().outcome(claim_draw=True)
    result = outcome.result() if outcome else "1/2-1/2"
    assert game.headers["Result"] == result, game
    assert game.headers["White"] == "stockfish (level 3)", game


def mates_a_random_mover(home: Path) -> None:
    board, chance = chess.Board(), random.Random(1)
    while not board.is_game_over():
        move = chance.choice(list(board.legal_moves))
        (home / "in.pgn").write_text(str(chess.pgn.Game.from_board(board)))
        lines = f"{move.uci()}\nsave out.pgn\n"
        run(home, "--load in.pgn --computer black --time 50", lines)
        board = saved(home).end().board()
    assert board.result() == "0-1", board


def teaches(home: Path) -> None:
    output = run(home, "--coach", "e4\ne5\nQh5\nNc6\nBc4\nNf6\nhint\nQxf7#\nreview\n")
    for words in [
        "Coach: Nf6 ",
        "Hint: h5 f7",
        "Move 3, Black: Nf6 ",
        "White made 0 mistakes, and Black made 1 mistake.",
    ]:
        assert words in output, output


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for check in [plays_a_whole_game, mates_a_random_mover, teaches]:
            check(Path(folder))
    print("Stockfish plays, hints and reviews")


if __name__ == "__main__":
    main()
