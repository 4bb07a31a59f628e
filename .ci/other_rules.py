"""Compares our moves and endgame tables with pydraughts' moves, on seeded boards."""

import random
import subprocess
import sys
import tempfile

from draughts import Board

BOARDS = 300
ENDINGS = 150
# Its name for each, the squares in a rank, and whether its FEN has letters.
RULE_SETS = {
    "international": ("standard", 5, False),
    "russian": ("russian", 4, True),
    "brazilian": ("brazilian", 4, True),
    "italian": ("italian", 4, False),
}

Pieces = frozenset[tuple[str, str]]


def random_fen(
    chance: random.Random, width: int, is_lettered: bool, white: int, black: int
) -> str:
    """No man stands on a far rank. Squares count from White's far left."""

    def piece(square: int) -> str:
        row, column = divmod(square, width)
        is_king = row in (0, 2 * width - 1) or chance.random() < 0.2
        letters = f"{'abcdefghij'[2 * column + 1 - row % 2]}{2 * width - row}"
        return "K" * is_king + (letters if is_lettered else str(square + 1))

    pieces = [piece(at) for at in chance.sample(range(2 * width**2), white + black)]
    lists = f"W{','.join(pieces[:white])}:B{','.join(pieces[white:])}"
    return f"{chance.choice('WB')}:{lists}"


def pieces_of(fen: str) -> Pieces:
    fields = fen.split(":")[1:]
    return frozenset((f[0], item) for f in fields for item in f[1:].split(",") if item)


def their_fens(variant: str, fen: str) -> list[str]:
    """The boards after each move."""
    fens = []
    for move in Board(variant=variant, fen=fen).legal_moves():
        board = Board(variant=variant, fen=fen)
        board.push(move)
        fens.append(str(board.fen))
    return fens


def our_boards(binary: str, rules: str, fen: str) -> set[Pieces]:
    def run(arguments: list[str], script: str = "") -> list[str]:
        command = [binary, *arguments, "--rules", rules, "--fen", fen]
        done = subprocess.run(
            command, input=script, capture_output=True, text=True, check=True
        )
        return done.stdout.splitlines()

    moves = [line.split()[0] for line in run(["perft", "1", "--divide"])[:-1]]
    lines = run(["--quiet"], "".join(f"{move}\nfen\nundo\n" for move in moves))
    return {pieces_of(line) for line in lines if line.startswith(("W:W", "B:W"))}


def best_verdict(replies: list[str]) -> str:
    """What a board is worth, if its moves lead to boards with these verdicts."""
    losses = [int(reply[5:]) for reply in replies if reply.startswith("loss ")]
    if losses:
        return f"win {min(losses) + 1}"
    if "draw" in replies:
        return "draw"
    return f"loss {max((int(reply[4:]) + 1 for reply in replies), default=0)}"


def check_tables(binary: str, rules: str, variant: str, fens: list[str]) -> int:
    """Counts the boards that are not drawn."""
    families = [[fen, *their_fens(variant, fen)] for fen in fens]
    with tempfile.TemporaryDirectory() as folder:
        probed = subprocess.run(
            [binary, "endgames", "probe", "--rules", rules, "--dir", folder],
            input="\n".join(fen for family in families for fen in family),
            capture_output=True,
            text=True,
            check=True,
        )
    verdicts = iter(probed.stdout.splitlines())
    decided = 0
    for family in families:
        verdict, *replies = (next(verdicts) for _ in family)
        if verdict != best_verdict(replies):
            sys.exit(f"{rules}: the tables say {verdict} of {family[0]}")
        decided += verdict != "draw"
    return decided


if __name__ == "__main__":
    for name, (theirs, size, letters) in RULE_SETS.items():
        seeded = random.Random(1)
        for _ in range(BOARDS):
            counts = seeded.randint(1, 3 * size), seeded.randint(1, 3 * size)
            start = random_fen(seeded, size, letters, *counts)
            expected = set(map(pieces_of, their_fens(theirs, start)))
            if our_boards(sys.argv[1], name, start) != expected:
                sys.exit(f"{name}: the moves differ on {start}")
        print(f"pydraughts, {name}: the same moves on {BOARDS} boards")
        balances = seeded.choices([(2, 1), (2, 2), (3, 1)], k=ENDINGS)
        endings = [random_fen(seeded, size, letters, *counts) for counts in balances]
        wins = check_tables(sys.argv[1], name, theirs, endings)
        print(f"pydraughts, {name}: {ENDINGS} endings agree, {wins} of them not drawn")
