"""The things on a track. Each fits a cube of 1 m, and is scaled to its object's size."""

from parts import engine, wing
from shapes import Point, Solid, block, both_sides, lathe, turned

ORIGIN = (0.0, 0.0, 0.0)


def upright(solid: Solid) -> Solid:
    """Stands what was made along z on its end."""
    return turned(solid, lambda p: (p[0], p[2], -p[1]))


def on_every_axis(solid: Solid) -> Solid:
    def next_axis(p: Point) -> Point:
        return (p[2], p[0], p[1])

    second = turned(solid, next_axis)
    return solid + second + turned(second, next_axis)


def bumper() -> Solid:
    """A drum in three rings of light."""
    return upright(lathe(ORIGIN, [
        (-0.5, 0.5, "dark"), (-0.42, 0.5, "metal"), (-0.36, 0.4, "dark"),
        (-0.3, 0.46, "accent_lamp"), (-0.18, 0.47, "dark"), (-0.12, 0.5, "accent_lamp"),
        (-0.03, 0.5, "lamp"), (0.03, 0.5, "accent_lamp"), (0.12, 0.5, "dark"),
        (0.18, 0.47, "accent_lamp"), (0.3, 0.46, "dark"), (0.36, 0.4, "metal"),
        (0.42, 0.5, "dark"), (0.5, 0.44, "tint")], 10))


def crate() -> Solid:
    """A ribbed container in a frame, with a belt of light."""
    frame = [face for x in (-0.44, 0.44) for y in (-0.44, 0.44)
             for face in block((x, y, 0), (0.12, 0.12, 0.998), "metal")]
    ribs = [face for y in (-0.24, 0.24) for face in block((0, y, 0), (0.95, 0.1, 0.95), "tint")]
    belt = block(ORIGIN, (0.93, 0.2, 0.93), "dark")
    belt += block(ORIGIN, (0.96, 0.08, 0.96), "accent_lamp")
    return block(ORIGIN, (0.88, 0.92, 0.88), "tint") + on_every_axis(frame) + ribs + belt


def pick_up() -> Solid:
    return upright(lathe(ORIGIN, [(-0.5, 0, "tint"), (-0.07, 0.36, "lamp"), (0.07, 0.36, "tint"),
                                  (0.5, 0, "tint")], 4))


def mine() -> Solid:
    spike = lathe(ORIGIN, [(-0.5, 0, "accent_lamp"), (-0.36, 0.05, "metal"), (0, 0.13, "metal"),
                           (0.36, 0.05, "accent_lamp"), (0.5, 0, "accent_lamp")], 4)
    core = lathe(ORIGIN, [(-0.28, 0.12, "dark"), (-0.06, 0.3, "accent_lamp"), (0.06, 0.3, "dark"),
                          (0.28, 0.12, "dark")], 8)
    return upright(core) + on_every_axis(spike)


def missile() -> Solid:
    tube = lathe(ORIGIN, [(-0.5, 0, "tint"), (-0.3, 0.08, "accent"), (0.3, 0.08, "accent")], 6)
    fins = both_sides(wing(((0.05, 0, 0.05), (0.05, 0, 0.4)), ((0.26, 0, 0.35), (0.26, 0, 0.48)),
                           0.03, [(1.0, "tint")]))
    crossed = fins + turned(fins, lambda p: (-p[1], p[0], p[2]))
    return tube + crossed + engine((0, 0, 0.5), 0.08, 0.42)


PROPS = {"bumper": bumper, "crate": crate, "pick-up": pick_up, "mine": mine, "missile": missile}
