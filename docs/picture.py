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
COLOURS = 127
LARGEST_BYTES = 1_000_000
BOARD_COLUMNS, BOARD_ROWS = 60, 19
CTRL_C = b"\x03"
TAP_IN_THE_MIDDLE = "\x1b[<0;31;11M"

Cells = list[list[Char]]


class Player:
    """A guest's ssh on a terminal of its own, and a film of its screen."""

    def __init__(self, port: str) -> None:
        self.port = port
        self.film: list[Cells] = []
        self.connect("")

    def connect(self, words: str) -> None:
        self.keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (ROWS, COLUMNS))
        options = [f"-o{option}" for option in ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"]]
        command = ["ssh", "-F/dev/null", "-t", "-p", self.port, *options, "guest@127.0.0.1", *words.split()]
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm-256color"}
        self.ssh = subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)

    def reconnect(self, words: str, name: str, until: str) -> None:
        os.write(self.keyboard, CTRL_C)
        self.ssh.wait()
        self.connect(words)
        length = len(self.film)
        self.off_camera("", until="take this name")
        del self.film[length:]
        self.off_camera(f"{name}\r", until)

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
            self.press(keys if again and self.shows("space ") else "", FRAME_SECONDS)
            if self.shows(until):
                del self.film[length:-1]
                return
        raise TimeoutError(f"the screen never showed {until}")

    def advised_keys(self) -> str:
        """What the Dungeon's advice ends in, such as `(x, then →)`."""
        found = re.search(r"\((?:(\w), then )?([←↑↓→])\)", " ".join(" ".join(self.screen.display).split()))
        return (found[1] or "") + "awsd"["←↑↓→".index(found[2])] if found else ""

    def tap_on(self, word: str) -> str:
        """The click on a word of the board, if it shows."""
        for row, line in enumerate(self.screen.display[:BOARD_ROWS]):
            if word in line[:BOARD_COLUMNS]:
                return f"\x1b[<0;{line.index(word) + 2};{row + 1}M"
        return ""


def look_around(player: Player) -> None:
    player.off_camera("", until="What is your name?")
    player.off_camera("skipper\r", until="q quit")
    player.film = player.film[-1:]
    for key in ["", "j", "j", "j"]:
        player.press(key, 1.1)


def race_in_a_party(player: Player) -> None:
    """The first turns of a round against seven bots, and the start of its replay."""
    player.reconnect("party boat-race --rounds 1 --bots 7", "skipper", until="enter start")
    player.press("", 1.5)
    player.off_camera("\r", until="Your turn")
    for _ in range(6):
        player.press(" ", 0.8)
    player.off_camera(" ", until="the replay", again=True)
    player.press("", 4)


def delve(player: Player) -> None:
    player.reconnect("play dungeon --solo", "delver", until="Level 1")
    for _ in range(12):
        player.press(player.advised_keys() or TAP_IN_THE_MIDDLE, 0.35)


def descend(player: Player) -> None:
    """It takes a kill where the board shows one, and otherwise lets the monsters come."""
    player.reconnect("play deep --solo", "diver", until="Floor 1")
    for key in ["d", " ", " ", " ", " ", " ", " "]:
        player.press("", 0.5)
        player.press(player.tap_on("kill") or key, 0.5)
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


def shared_palette(frames: list[Image.Image]) -> Image.Image:
    """With one for all frames, each is stored as only what has changed."""
    samples = frames[::8]
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * height))
    return strip.quantize(COLOURS, method=Image.Quantize.FASTOCTREE)


def save(film: list[Cells], path: Path) -> None:
    starts = [index for index, cells in enumerate(film) if index == 0 or cells != film[index - 1]]
    ends = [*starts[1:], len(film)]
    durations = [round(1000 * FRAME_SECONDS * (end - start)) for start, end in zip(starts, ends, strict=True)]
    frames = [paint(film[start]) for start in starts]
    palette = shared_palette(frames)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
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
                for scene in (look_around, race_in_a_party, delve, descend):
                    scene(player)
            finally:
                server.terminate()
    save(player.film, ROOT / "docs/play.gif")


if __name__ == "__main__":
    main()
