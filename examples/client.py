"""A GameBots client: it wanders from point to point and shoots whoever it sees.

Start `fraglog serve rookie`, then `python3 examples/client.py [PORT]`.
"""
import math
import random
import re
import socket
import sys

server = socket.create_connection(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 3000))
server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
places: dict[str, list[float]] = {}
links: dict[str, list[str]] = {}
point = goal = ""

def send(line: str) -> None:
    server.sendall(line.encode() + b"\r\n")

send("READY {Extensions True}")  # asks for TICK, so it also plays with --lockstep
for line in server.makefile(encoding="utf-8"):
    kind, has = line.split()[0], dict(re.findall(r"{(\S+) ([^}]*)}", line))
    if kind == "NAV" and has["Id"] not in places:
        point = has["Id"]
        places[point], links[point] = [float(x) for x in has["Location"].split(",")], []
    elif kind == "INGP" and has["Flags"] == "1":  # a link that needs only walking
        links[point].append(has["Id"])
    elif kind == "EHS":
        send("INIT {Name python}")
    elif kind == "SLF":
        here = [float(x) for x in has["Location"].split(",")]
        nearest = min(places, key=lambda name: math.dist(places[name], here))
        if not goal or math.dist(places[goal], here) < 60 or random.random() < 0.01:
            goal = random.choice(links[nearest] or [nearest])
            send("STOPSHOOT\r\nMOVE {FirstLocation %f,%f,%f}" % tuple(places[goal]))
    elif kind == "PLR" and "Location" in has:
        send("SHOOT {Target %s}" % has["Id"])
    elif kind == "TICK":
        send("DONE")
    elif kind == "FIN":
        break
