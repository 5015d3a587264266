"""Makes the README's recording from real play, through the real ssh.

    cargo build --release && python3 docs/picture.py

Needs ssh, the DejaVu fonts, and the packages in picture-requirements.txt.
"""

import os
import pty
import re
import select
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 12
INK, PAPER = "d8d8d8", "14161b"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
FRAME_SECONDS = 0.05
PATIENCE_SECONDS = 120
LARGEST_BYTES = 1_000_000
TAP_IN_THE_MIDDLE = "\x1b[<0;31;11M"

Cells = list[list[Char]]


class Player:
    """A guest's ssh on a terminal of its own, and a film of its screen."""

    def __init__(self, port: str) -> None:
        self.keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (ROWS, COLUMNS))
        options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"]
        command = ["ssh", "-F/dev/null", "-t", "-p", port, *(f"-o{option}" for option in options), "guest@127.0.0.1"]
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm-256color"}
        subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.film: list[Cells] = []

    def shows(self, text: str) -> bool:
        return text in "\n".join(self.screen.display)

    def watch_one_frame(self) -> None:
        end = time.monotonic() + FRAME_SECONDS
        while select.select([self.keyboard], [], [], max(0, end - time.monotonic()))[0]:
            self.stream.feed(os.read(self.keyboard, 65536))
        self.film.append([[self.screen.buffer[row][column] for column in range(COLUMNS)] for row in range(ROWS)])

    def press(self, keys: str, seconds: float) -> None:
        os.write(self.keyboard, keys.encode())
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.watch_one_frame()

    def off_camera(self, keys: str, until: str, again: bool = False) -> None:
        """The film goes on from the frame that shows `until`."""
        length = len(self.film)
        os.write(self.keyboard, keys.encode())
        for _ in range(round(PATIENCE_SECONDS / FRAME_SECONDS)):
            self.press(keys if again and self.shows("Your turn") else "", FRAME_SECONDS)
            if self.shows(until):
                del self.film[length:-1]
                return
        raise TimeoutError(f"the screen never showed {until}")

    def advised_keys(self) -> str:
        """What the Dungeon's advice ends in, such as `(x, then →)`."""
        found = re.search(r"\((?:(\w), then )?([←↑↓→])\)", " ".join(" ".join(self.screen.display).split()))
        return (found[1] or "") + "awsd"["←↑↓→".index(found[2])] if found else ""

    def give_up(self) -> None:
        length = len(self.film)
        self.off_camera("qj\r", until="check the dice")
        del self.film[length:]


def play(player: Player) -> None:
    player.off_camera("", until="What is your name?")
    player.off_camera("skipper\r", until="q quit")
    player.film = player.film[-1:]
    for key in ["", "j", "j"]:
        player.press(key, 1.3)
    player.press("kk", 0.7)
    player.off_camera("mj\r", until="Your turn")
    for _ in range(2):
        player.press(" ", 1.3)
    player.off_camera(" ", until="check the dice", again=True)
    player.press("", 3)

    player.off_camera("qjmj\r", until="16 cards left")
    for place in ["b2", "c3", "", "a1", "d2"]:
        player.press(place, 0.7)
    player.give_up()

    player.off_camera("qjmj\r", until="Level 1")
    for _ in range(14):
        player.press(player.advised_keys() or TAP_IN_THE_MIDDLE, 0.4)
    player.press("", 1)


def paint(cells: Cells) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN), f"#{PAPER}")
    draw = ImageDraw.Draw(image)
    for row, line in enumerate(cells):
        for column, cell in enumerate(line):
            colours = [f"#{cell.fg.replace('default', INK)}", f"#{cell.bg.replace('default', PAPER)}"]
            ink, ground = reversed(colours) if cell.reverse else colours
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            draw.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), fill=ground)
            if cell.data in ("▀", "▄"):
                top = y + (CELL_HEIGHT // 2 if cell.data == "▄" else 0)
                draw.rectangle((x, top, x + CELL_WIDTH - 1, top + CELL_HEIGHT // 2 - 1), fill=ink)
            elif cell.data != " ":
                draw.text((x, y), cell.data, fill=ink, font=FONTS[cell.bold])
    return image


def save(film: list[Cells], path: Path) -> None:
    starts = [index for index, cells in enumerate(film) if index == 0 or cells != film[index - 1]]
    ends = [*starts[1:], len(film)]
    durations = [round(1000 * FRAME_SECONDS * (end - start)) for start, end in zip(starts, ends, strict=True)]
    first, *rest = (paint(film[start]) for start in starts)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    if path.stat().st_size > LARGEST_BYTES:
        raise SystemExit(f"{path} has {path.stat().st_size} bytes, which is too many for a README")


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [str(ROOT / "target/release/arcade"), "--listen", "127.0.0.1:0", "--data-dir", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                assert server.stdout
                port = next(line for line in server.stdout if line.startswith("Listening")).split(":")[-1].strip()
                player = Player(port)
                play(player)
            finally:
                server.terminate()
    save(player.film, ROOT / "docs/play.gif")


if __name__ == "__main__":
    main()
