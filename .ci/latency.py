"""A benchmark: the time from Enter to the other screen, over loopback, with autosave on."""

import fcntl
import os
import pty
import re
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

ROUNDS = 100
SHUFFLE = ("a1 b2", "h8 g7", "b2 a1", "g7 h8")
BOARD = "--fen B:WK29:BK4"


class Screen:
    """The program in a pseudo-terminal."""

    def __init__(self, home: Path, arguments: str) -> None:
        self.terminal, inner = pty.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [Path(sys.argv[1]).resolve(), *arguments.split()],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            start_new_session=True,
            env={
                "HOME": tempfile.mkdtemp(dir=home),
                "TERM": "xterm-256color",
                "LANG": "C.UTF-8",
            },
        )
        os.close(inner)

    def wait_for(self, pattern: str) -> str:
        seen = ""
        while not (found := re.search(pattern, seen)):
            seen += os.read(self.terminal, 1 << 16).decode(errors="replace")
        return found.group()

    def discard_output(self) -> None:
        time.sleep(0.03)
        os.set_blocking(self.terminal, False)
        try:
            while os.read(self.terminal, 1 << 16):
                pass
        except BlockingIOError:
            os.set_blocking(self.terminal, True)


def milliseconds(mover: Screen, watcher: Screen, move: str, sign: str) -> float:
    os.write(mover.terminal, move.encode())
    for screen in (mover, watcher):
        screen.discard_output()
    start = time.perf_counter()
    os.write(mover.terminal, b"\r")
    watcher.wait_for(sign)
    return 1000 * (time.perf_counter() - start)


def measure(home: Path, view: str) -> None:
    """Each move is also made in a game at one keyboard, which is the yardstick."""
    host = Screen(home, f"host --listen 127.0.0.1:0 {BOARD} {view}")
    shown = host.wait_for(r"(?s)join.*127\.0\.0\.1:\d{5}")
    invitation = re.sub(r"\x1b\[[\d;]*[Hm]", " ", shown)
    guest = Screen(home, f"{invitation} {view}")
    alone = Screen(home, f"{BOARD} {view}")
    for screen in (host, guest, alone):
        screen.wait_for("Red")
    # An idle full screen writes nothing, and a drawing goes out in one piece.
    sign = "." if view else "Last move"
    ends, across, local = (host, guest), [], []
    for ply, move in enumerate(SHUFFLE * ROUNDS):
        across.append(milliseconds(ends[ply % 2], ends[1 - ply % 2], move, sign))
        local.append(milliseconds(alone, alone, move, sign))
    for screen in (host, guest, alone):
        screen.process.kill()
    median, yardstick = statistics.median(across), statistics.median(local)
    print(
        f"{view or 'prompt'}: median {median:.1f} ms, "
        f"99th percentile {statistics.quantiles(across, n=100)[-1]:.1f} ms, "
        f"{median / yardstick:.1f} times a move at one keyboard"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for view in ("", "--tui"):
            measure(Path(home), view)


if __name__ == "__main__":
    main()
