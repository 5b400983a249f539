"""Solids made by stretching a skin over a row of rings, and a writer for Wavefront OBJ.

Lengths are in metres; x is to the right, y is up and the nose points along -z.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Point = tuple[float, float, float]
Ring = Sequence[Point]

SMOOTH_COSINE = 0.85  # Panels that follow each other at a gentler angle than this share normals.


@dataclass(frozen=True)
class Face:
    material: str
    corners: Sequence[Point]
    normals: Sequence[Point]


Solid = list[Face]


def add(a: Point, b: Point, factor: float = 1) -> Point:
    return (a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2])


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Point) -> Point:
    return add((0, 0, 0), a, 1 / max(math.sqrt(dot(a, a)), 1e-12))


def between(a: Point, b: Point, share: float) -> Point:
    return add(a, add(b, a, -1), share)


def area_vector(corners: Ring) -> Point:
    """Twice the polygon's area, along its normal."""
    total: Point = (0, 0, 0)
    for i, corner in enumerate(corners):
        total = add(total, cross(corners[i - 1], corner))
    return total


def flat_face(material: str, corners: Ring) -> Face:
    return Face(material, corners, [unit(area_vector(corners))] * len(corners))


def inside_out(face: Face) -> Face:
    normals = [add((0, 0, 0), normal, -1) for normal in face.normals]
    return Face(face.material, face.corners[::-1], normals[::-1])


def strip(rings: Sequence[Ring], side: int, paint: Callable[[int, int], str]) -> Solid:
    """One side's panels, from the first ring to the last."""
    edges = [(ring[side], ring[(side + 1) % len(ring)]) for ring in rings]
    panels = [[*near, *far[::-1]] for near, far in zip(edges, edges[1:])]
    normals = [unit(area_vector(panel)) for panel in panels]

    def blended(own: int, neighbour: int) -> Point:
        other = normals[min(max(neighbour, 0), len(normals) - 1)]
        gentle = dot(normals[own], other) > SMOOTH_COSINE
        return unit(add(normals[own], other)) if gentle else normals[own]

    return [Face(paint(i, side), panel, 2 * [blended(i, i - 1)] + 2 * [blended(i, i + 1)])
            for i, panel in enumerate(panels)]


def loft(rings: Sequence[Ring], paint: Callable[[int, int], str],
         caps: tuple[str, str] = ("dark", "dark")) -> Solid:
    """A closed solid. paint(span, side) names each panel's material."""
    faces = [face for side in range(len(rings[0])) for face in strip(rings, side, paint)]
    faces += [flat_face(caps[0], rings[0][::-1]), flat_face(caps[1], rings[-1])]
    faces = [face for face in faces if math.hypot(*area_vector(face.corners)) > 1e-6]
    volume = sum(dot(face.corners[0], area_vector(face.corners)) for face in faces)
    return faces if volume > 0 else [inside_out(face) for face in faces]


def turned(solid: Solid, turn: Callable[[Point], Point]) -> Solid:
    return [Face(face.material, [turn(corner) for corner in face.corners],
                 [turn(normal) for normal in face.normals]) for face in solid]


def both_sides(solid: Solid) -> Solid:
    mirrored = turned(solid, lambda p: (-p[0], p[1], p[2]))
    return solid + [Face(f.material, f.corners[::-1], f.normals[::-1]) for f in mirrored]


def lathe(centre: Point, outline: Sequence[tuple[float, float, str]], sides: int,
          squash: float = 1) -> Solid:
    """Turns (z, radius, material) rows about an axis along z. Each row paints the span after it."""
    angles = [2 * math.pi * (i + 0.5) / sides for i in range(sides)]
    rings = [[add(centre, (radius * math.cos(a), squash * radius * math.sin(a), z)) for a in angles]
             for z, radius, _ in outline]
    return loft(rings, lambda span, _: outline[span][2], (outline[0][2], outline[-1][2]))


def block(centre: Point, size: Point, material: str) -> Solid:
    square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    rings = [[add(centre, (x * size[0], y * size[1], z * size[2])) for x, y in square]
             for z in (-0.5, 0.5)]
    return loft(rings, lambda _span, _side: material, (material, material))


def to_obj(solid: Solid, library: str) -> str:
    tables: dict[str, dict[str, int]] = {"v": {}, "vn": {}}

    def index(kind: str, point: Point) -> int:
        text = " ".join(f"{round(value, 3) + 0.0:g}" for value in point)
        return tables[kind].setdefault(text, len(tables[kind]) + 1)

    faces = []
    for material in sorted({face.material for face in solid}):
        faces.append(f"usemtl {material}")
        for face in (face for face in solid if face.material == material):
            corners = dict(zip((index("v", corner) for corner in face.corners), face.normals))
            faces.append("f " + " ".join(f"{v}//{index('vn', n)}" for v, n in corners.items()))
    points = [f"{kind} {text}" for kind, table in tables.items() for text in table]
    return "\n".join(["# Written by `make models`.", f"mtllib {library}", *points, *faces, ""])
