"""Has python-chess write annotated games, and read them back once we have loaded and saved them."""

import io
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn

GAMES = 150
WORDS = [
    "a",
    "long",
    "note",
    "on",
    "50",
    "%",
    "[%clk 0:03:00]",
    "(idea)",
    "1-0",
    "e4;",
    "Zoë",
]

Outline = dict[tuple[str, ...], tuple[frozenset[int], str]]


def grow(
    node: chess.pgn.GameNode, plies: int, depth: int, chance: random.Random
) -> None:
    """Adds a random line after a node, with notes, passes and nested variations."""
    for _ in range(plies):
        board = node.board()
        moves = list(board.legal_moves)
        if not moves:
            return
        chance.shuffle(moves)
        if not board.is_check() and chance.random() < 0.03:
            moves[0] = chess.Move.null()
        children = [
            node.add_variation(move)
            for move in moves[: chance.choice([1, 1, 1, 2, 3]) if depth else 1]
        ]
        for child in children:
            if chance.random() < 0.2:
                child.nags.add(chance.randrange(1, 20))
            if chance.random() < 0.2:
                child.comments = [
                    " ".join(chance.choices(WORDS, k=chance.randrange(1, 40)))
                ]
        for side in children[1:]:
            grow(side, chance.randrange(4), depth - 1, chance)
        node = children[0]


def outline(node: chess.pgn.GameNode, line: tuple[str, ...] = ()) -> Outline:
    """Every line of play under a node, with its last move's glyphs and words."""
    found: Outline = {}
    for child in node.variations:
        longer = (*line, child.move.uci())
        # A move that is repeated to start a variation has its notes in the main line.
        found = (
            {
                longer: (
                    frozenset(child.nags),
                    " ".join(" ".join(child.comments).split()),
                )
            }
            | outline(child, longer)
            | found
        )
    return found


def check(binary: Path, folder: Path, seed: int) -> None:
    chance = random.Random(seed)
    game = chess.pgn.Game()
    grow(game, chance.randrange(2, 40), 3, chance)
    (folder / "in.pgn").write_text(str(game), encoding="utf-8")
    plies = len(list(game.mainline_moves()))
    undone = chance.choice([0, chance.randrange(plies)])
    script = "load in.pgn\n" + "undo\n" * undone + f"save {seed}.pgn\n"
    run = subprocess.run(
        [binary, "--quiet", "--strict"],
        input=script,
        text=True,
        capture_output=True,
        cwd=folder,
        env={"HOME": str(folder)},
        check=False,
    )
    if run.returncode or run.stderr:
        sys.exit(f"game {seed} did not load cleanly:\n{run.stdout}{run.stderr}")
    text = (folder / f"{seed}.pgn").read_text(encoding="utf-8")
    read = chess.pgn.read_game(io.StringIO(text))
    if (
        read is None
        or read.errors
        or outline(read) != outline(game)
        or list(read.mainline_moves()) != list(game.mainline_moves())[: plies - undone]
        or max(map(len, text.splitlines())) > 79
    ):
        sys.exit(f"game {seed} came back changed:\n{game}\n\n{text}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(GAMES):
            check(Path(sys.argv[1]).resolve(), Path(scratch), number)
    print(f"python-chess: {GAMES} games read back whole")
