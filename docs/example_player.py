"""Plays one match with random moves: python3 example_player.py ssh HOST play memory --bot"""

import json
import random
import subprocess
import sys

command = [*sys.argv[1:], "--json", "--unranked"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ssh:
    assert ssh.stdin and ssh.stdout
    answered = None
    for line in ssh.stdout:
        event = json.loads(line)
        if event["event"] == "state" and event["moves"]:
            # In a Dungeon race the rival's moves bring states too. Answer each of our own positions once.
            view = event["view"]
            position = view["runs"][event["seat"]] if "runs" in view else event["seq"]
            if position != answered:
                answered = position
                print(random.choice(event["moves"]), file=ssh.stdin, flush=True)
        elif event["event"] == "refused":
            answered = None
            print("board", file=ssh.stdin, flush=True)
        elif event["event"] == "end":
            print(event["reason"], "with the scores", event["scores"])
        elif event["event"] == "error":
            print(event["message"], file=sys.stderr)
sys.exit(ssh.returncode)
