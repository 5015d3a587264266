"""Plays a race on the full screen, as a guest who knows only passwords and never answers a global request."""

import sys

import paramiko

paramiko.Transport._parse_global_request = lambda self, message: None
transport = paramiko.Transport(("127.0.0.1", int(sys.argv[1])))
transport.connect(username="deaf", password="anything")
channel = transport.open_session()
channel.settimeout(40)
channel.get_pty("xterm-256color", 80, 24)
channel.exec_command("play boat-race --with kit")

seen = b""
key = b"\r"
while b"rematch" not in seen:
    # Ctrl-L asks for a whole frame, so that far more is sent than the server would leave unconfirmed.
    channel.send(key + b"\x0c")
    seen += channel.recv(1 << 16)
    if b"roll" in seen:
        key = b" "
assert len(seen) > 1 << 16
print("finished")
