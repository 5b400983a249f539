"""The pieces that craft are assembled from. The materials are in models/paints.mtl."""

from collections.abc import Sequence

from shapes import Point, Ring, Solid, add, between, cross, lathe, loft, unit

# A cut across a body: z, the height of its widest line, its half width, and how far it rises
# above and drops below that line.
Station = tuple[float, float, float, float, float]

# A cut along a wing: its leading point and its trailing point.
Chord = tuple[Point, Point]

# From the middle of the top, round the right side: spine, deck, shoulder, flank and belly.
STRIPED = ("accent", "tint", "tint_shade", "dark", "dark")
PLAIN = ("tint", "tint", "tint_shade", "dark", "dark")
PALE = ("tint", "accent", "tint_shade", "dark", "dark")
BANDED = ("accent", "accent", "accent", "dark", "dark")
BARE = ("metal", "dark", "dark", "dark", "dark")
GLASS = ("glass",) * 5


def body_ring(x: float, station: Station) -> Ring:
    z, y, width, rise, drop = station
    right = [(0.24 * width, rise), (0.68 * width, 0.74 * rise), (width, 0), (0.6 * width, -drop)]
    outline = [(-right[0][0], rise), *right, *[(-across, up) for across, up in right[:0:-1]]]
    return [(x + across, y + up, z) for across, up in outline]


def body(x: float, stations: Sequence[Station], schemes: Sequence[Sequence[str]]) -> Solid:
    """A fuselage or a pod. Each span has a scheme; the last one given goes on to the tail."""
    def paint(span: int, side: int) -> str:
        return schemes[min(span, len(schemes) - 1)][min(side, 8 - side)]

    return loft([body_ring(x, station) for station in stations], paint)


def canopy(front: float, back: float, y: float, width: float, rise: float) -> Solid:
    length = back - front
    return body(0, [(front, y - 0.1, 0.3 * width, 0.03, 0),
                    (front + 0.3 * length, y - 0.04, 0.85 * width, 0.8 * rise, 0),
                    (front + 0.62 * length, y, width, rise, 0),
                    (front + 0.68 * length, y, width, rise, 0),
                    (back, y, 0.5 * width, 0.3 * rise, 0)], [GLASS, GLASS, BARE, STRIPED])


def wing(root: Chord, tip: Chord, thickness: float, bands: Sequence[tuple[float, str]]) -> Solid:
    """Each band gives the share of the span at which it ends, and its material."""
    normal = unit(cross(add(root[1], root[0], -1), add(tip[0], root[0], -1)))

    def ring(share: float) -> Ring:
        lead, trail = between(root[0], tip[0], share), between(root[1], tip[1], share)
        ridge = between(lead, trail, 0.7)
        half = thickness * (0.5 - 0.25 * share)
        return [lead, add(ridge, normal, half), add(trail, normal, 0.4 * half),
                add(trail, normal, -0.4 * half), add(ridge, normal, -half)]

    def paint(span: int, side: int) -> str:
        material = bands[span][1]
        return "dark" if side == 2 and material != "lamp" else material

    return loft([ring(0), *[ring(end) for end, _ in bands]], paint, ("dark", bands[-1][1]))


def engine(mouth: Point, radius: float, length: float, squash: float = 1) -> Solid:
    """A jet whose nozzle opens at `mouth`."""
    return lathe(mouth, [(-length, 0.75 * radius, "dark"),
                         (-0.5 * length, 1.05 * radius, "metal"),
                         (-0.2, 1.05 * radius, "dark"),
                         (0, 0.9 * radius, "metal"),
                         (0, 0.74 * radius, "afterglow"),
                         (-0.06, 0.55 * radius, "exhaust")], 10, squash)
