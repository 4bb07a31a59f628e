"""A benchmark: searches of a large archive beside `replay`, and the explorer's steps.

Usage: archive_speed.py BINARY FILE GAMES. The file's games are repeated until there are so many.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3
STEPS = 30
# The Old Fourteenth.
BOARD = "W:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,5,6,7,8,9,10,11,12,15"


def run(*arguments: str | Path) -> float:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    subprocess.run([sys.argv[1], *arguments], stdout=quiet, stderr=quiet, check=False)
    return time.perf_counter() - started


def explore(archive: Path) -> tuple[float, list[float], int]:
    """The first search's time, each later step's, and the most memory in megabytes."""
    command: list[str | Path] = [
        sys.argv[1],
        "study",
        archive,
        "--number",
        "1",
        "--quiet",
    ]
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    )

    def ask(lines: str) -> float:
        assert process.stdin and process.stdout
        started = time.perf_counter()
        process.stdin.write(f"{lines}\nscore\n")
        process.stdin.flush()
        assert any(line.startswith("Red has") for line in process.stdout)
        return time.perf_counter() - started

    ask("")
    first = ask("explore")
    steps = [ask("explore\nnext") for _ in range(STEPS)]
    assert process.stdin
    process.stdin.close()
    return first, steps, os.wait4(process.pid, 0)[2].ru_maxrss // 1024


def main() -> None:
    text = Path(sys.argv[2]).read_bytes().rstrip() + b"\n\n"
    copies = -(-int(sys.argv[3]) // text.count(b"[Result "))
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "archive.pdn")
        with archive.open("wb") as file:
            for _ in range(copies):
                file.write(text)
        for _ in range(ROUNDS):
            replay, find = run("replay", archive), run("find", archive, "--fen", BOARD)
            first, steps, memory = explore(archive)
            print(
                f"replay {replay:.2f} s, find {find / replay:.2f} of that, "
                f"first explore {first / replay:.2f}; steps {1000 * statistics.median(steps):.2f} ms, "
                f"at most {1000 * max(steps):.1f}; {memory} MB"
            )


if __name__ == "__main__":
    main()
