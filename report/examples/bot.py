#!/usr/bin/env python3
"""A Hover bot: it aims at the middle of the road ahead, and brakes in time for each bend."""
import json
import math
import sys
from typing import Any

SPACING = 2.5  # Metres between the track's points, roughly.
CAUTION = 0.7  # The fraction of the grip and of the brakes that it uses.


def safe_speed(track: dict[str, Any], point: int) -> float:
    """The most from which every bend within 150 m can be made: v^2 = a r + 2 b s."""
    limits, points = track["limits"], track["points"]
    squares = []
    for ahead in range(0, 60, 2):
        there = points[(point + ahead) % len(points)]
        in_bend = limits["grip"] / max(abs(there["curvature"]), 1e-4)
        squares.append(there["grip"] * (in_bend + 2 * limits["braking"] * ahead * SPACING))
    return math.sqrt(CAUTION * min(squares))


def drive(track: dict[str, Any], craft: dict[str, Any]) -> dict[str, float]:
    ahead = round((8 + 0.45 * craft["speed"]) / SPACING)
    target = track["points"][(craft["point"] + ahead) % len(track["points"])]["position"]
    way = [there - here for there, here in zip(target, craft["position"])]
    rightward = sum(a * b for a, b in zip(way, craft["right"]))
    forward = sum(a * b for a, b in zip(way, craft["forward"]))
    spare_speed = safe_speed(track, craft["point"]) - craft["speed"]
    return {
        "steer": 3.5 * math.atan2(rightward, forward),
        "thrust": spare_speed,  # Hover keeps each number within its range.
        "brake": -spare_speed / 4,
        "boost": spare_speed > 25,
    }


def main() -> None:
    track = json.loads(sys.stdin.readline())
    moving_at = 0.0
    for line in sys.stdin:
        seen = json.loads(line)
        if seen["self"]["speed"] > 3:
            moving_at = seen["time"]
        is_stuck = seen["time"] > moving_at + 3
        print(json.dumps({**drive(track, seen["self"]), "rescue": is_stuck}), flush=True)


if __name__ == "__main__":
    main()
