"""Makes the README's picture from a real match between two ssh clients.

    cargo build --release && python3 docs/picture.py

Needs ssh, the DejaVu fonts, and the packages in picture-requirements.txt.
"""

import os
import pty
import select
import subprocess
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 23, 20
INK, PAPER = "d8d8d8", "14161b"
TURNS = 14


class Player:
    """A guest's ssh on a terminal of its own, and the screen that it shows."""

    def __init__(self, port: str) -> None:
        self.keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (ROWS, COLUMNS))
        options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "SetEnv=COLORTERM=truecolor"]
        command = ["ssh", "-F/dev/null", "-t", "-p", port, *(f"-o{option}" for option in options), "guest@127.0.0.1"]
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm-256color"}
        subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)

    def press(self, keys: str, until: str) -> None:
        os.write(self.keyboard, keys.encode())
        while until not in "\n".join(self.screen.display) or select.select([self.keyboard], [], [], 0.1)[0]:
            if not select.select([self.keyboard], [], [], 10)[0]:
                raise TimeoutError(f"the screen never showed {until}")
            self.stream.feed(os.read(self.keyboard, 65536))


def paint(screen: pyte.Screen) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN), f"#{PAPER}")
    draw = ImageDraw.Draw(image)
    for row in range(ROWS):
        for column in range(COLUMNS):
            cell = screen.buffer[row][column]
            colours = [f"#{cell.fg.replace('default', INK)}", f"#{cell.bg.replace('default', PAPER)}"]
            ink, ground = reversed(colours) if cell.reverse else colours
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            draw.rectangle((x, y, x + CELL_WIDTH, y + CELL_HEIGHT), fill=ground)
            draw.text((x, y), cell.data, fill=ink, font=fonts[cell.bold])
    return image


def race(port: str) -> pyte.Screen:
    players = [Player(port), Player(port)]
    for player, name in zip(players, ("starboard", "port"), strict=True):
        player.press("", until="What is your name?")
        player.press(f"{name}\rm\r", until="Boat Race classic")
    for player in players:
        player.press("", until="commitment")
    players.sort(key=lambda player: "Your turn" not in "".join(player.screen.display))
    for turn in range(2 * TURNS):
        players[turn % 2].press("", until="Your turn")
        players[turn % 2].press(" ", until="'s turn")
    players[0].press("", until="Your turn")
    return players[0].screen


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [str(ROOT / "target/release/arcade"), "--listen", "127.0.0.1:0", "--data-dir", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                assert server.stdout
                port = next(line for line in server.stdout if line.startswith("Listening")).split(":")[-1].strip()
                paint(race(port)).save(ROOT / "docs/match.png", optimize=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
