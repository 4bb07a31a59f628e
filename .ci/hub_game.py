"""Has pydraughts, as client and referee, play a whole game through `checkers hub`."""

import random
import sys

from draughts import WHITE, Board
from draughts.engine import HubEngine, Limit

MOST_PLIES = 400


def play(binary: str, engine_starts: bool) -> int:
    """Plays the engine against random moves, and returns the plies that it took to win."""
    engine = HubEngine([binary, "hub", "--no-endgames"])
    engine.init()
    board = Board(variant="english")
    engine_side = board.turn if engine_starts else WHITE
    chance = random.Random(1)
    try:
        for ply in range(MOST_PLIES):
            legal = board.legal_moves()
            if not legal:
                if board.turn == engine_side:
                    sys.exit("the engine lost to random moves")
                return ply
            if board.turn == engine_side:
                move = engine.play(board, Limit(depth=8), ponder=False).move
                if move.steps_move not in [known.steps_move for known in legal]:
                    sys.exit(f"illegal move {move.hub_move} on {board.fen}")
            else:
                move = chance.choice(legal)
            board.push(move)
    finally:
        engine.kill_process()
    sys.exit(f"the engine did not win in {MOST_PLIES} plies")


if __name__ == "__main__":
    for starts in (True, False):
        print(f"pydraughts: the engine won in {play(sys.argv[1], starts)} plies")
