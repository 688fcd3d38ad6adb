#!/usr/bin/env python3
"""Plays one seat of a match. It fires when it can, and otherwise walks towards an enemy.

Usage: python3 bot.py LINK
"""

import json
import random
import re
import secrets
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

server, token = sys.argv[1].split("#seat=")


def ask(path: str, body: dict[str, Any] | None = None) -> Any:
    """A repeated request does nothing more, so this repeats one until it has an answer."""
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(f"{server}api/seats/{token}{path}", data, timeout=30) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code == 409:  # The match has moved on meanwhile.
                return None
            if refusal.code not in (429, 502, 503):
                sys.exit(json.load(refusal)["error"])
        except OSError:
            pass
        time.sleep(1)


def choose(status: Any, options: list[str]) -> str:
    seen = status["view"]["combatants"]
    enemies = [one["at"] for one in seen if one["side"] != status["side"] and not one["out"]]

    def distance(walk: str) -> float:
        x, y = map(int, re.findall(r"\d+", walk))
        return min((float(abs(x - ex) + abs(y - ey)) for ex, ey in enemies), default=random.random())

    shots = [order for order in options if order.startswith("Fire")]
    walks = [order for order in options if order.startswith("Move")]
    return random.choice(shots) if shots else min(walks, key=distance, default="End")


token = ask("/claim", {"token": secrets.token_hex(16)})["token"]
print(f"The seat's link is now {server}#seat={token}", flush=True)
events = 0
while not (status := ask(f"?after={events}"))["over"]:
    events += len(status["events"])
    if not status["yours"]:
        time.sleep(0.1)
    elif not status["begun"]:
        ask("/ready", {})
    else:
        order = choose(status, ask("/options")["options"])
        ask("/orders", {"decision": status["decision"], "order": order})
print("The match is over. Winners:", json.dumps(status["winners"]))
