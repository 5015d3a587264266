"""Plays at random. Put your own idea into choose().

One match:    python3 example_player.py ssh HOST play memory --bot
A tournament: python3 example_player.py ssh HOST enter ID
"""

import contextlib
import json
import random
import subprocess
import sys
import time
from typing import Any

LINK_DROPPED = 255  # How ssh exits then.
TRIES = 60


def choose(state: dict[str, Any]) -> Any:
    return random.choice(state["moves"])


def follow(command: list[str]) -> int:
    """Plays until ssh exits, and returns its status."""
    with subprocess.Popen([*command, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ssh:
        assert ssh.stdin and ssh.stdout
        answered = None
        for line in ssh.stdout:
            event = json.loads(line)
            kind, reply = event["event"], None
            if kind == "state" and event["moves"]:
                # In a race the rival's moves bring states too. Answer each of our own positions once.
                view = event["view"]
                position = (event["match"], view["runs"][event["seat"]] if "runs" in view else event["seq"])
                if position != answered:
                    answered, reply = position, choose(event)
            elif kind == "refused" and event["code"] in ("bad_move", "illegal_move"):
                print(event["message"], file=sys.stderr)
                reply = "resign"
            elif kind == "recovered":
                answered, reply = None, "board"
            elif kind == "paused":
                reply = "enter"
            elif kind == "end":
                print(event["reason"], "with the scores", event["scores"])
            elif kind == "error":
                print(event["message"], file=sys.stderr)
                if event["code"] == "shutting_down":
                    return LINK_DROPPED
            if reply:
                print(reply, file=ssh.stdin, flush=True)
    return ssh.returncode


command = way_back = sys.argv[1:]
if "play" in command:
    way_back = [*command[: command.index("play")], "resume"]
    command = [*command, "--unranked"]
for _ in range(TRIES):
    with contextlib.suppress(BrokenPipeError):
        status = follow(command)
        if status != LINK_DROPPED:
            sys.exit(status)
    command = way_back
    time.sleep(1)
sys.exit(LINK_DROPPED)
