#include "level/track/bending.h"

// k = 2 (ab x bc) / (|ab| |bc| |ac|): four times the triangle's area, over its three sides.
float curvature_through(Vec2 a, Vec2 b, Vec2 c) {
    float sides = vec2_distance(a, b) * vec2_distance(b, c) * vec2_distance(a, c);
    if (sides < SHORTEST_DIRECTION) {
        return 0;
    }
    return 2 * vec2_cross(vec2_sub(b, a), vec2_sub(c, b)) / sides;
}

// The line from one gate to the next.
typedef struct Leg {
    double x, y;   // Its unit direction.
    double length; // m
} Leg;

static const Gate *gate_at(const Gates *gates, int index) {
    bool is_within = index >= 0 && index < gates->count;
    return &gates->items[is_within ? index : wrap_int(index, gates->count)];
}

static Leg leg_between(const Gate *from, const Gate *to) {
    const double shortest = 1e-6; // m
    Vec2 apart = vec2_sub(to->centre, from->centre);
    double x =
        (double)apart.x + to->offset * (double)to->across.x - from->offset * (double)from->across.x;
    double y =
        (double)apart.y + to->offset * (double)to->across.y - from->offset * (double)from->across.y;
    double length = sqrt(x * x + y * y) + shortest;
    return (Leg){x / length, y / length, length};
}

// Radians that a leg turns, and metres that it grows, as its far end moves a metre along a gate.
static double swing(Leg leg, const Gate *gate) {
    return (leg.x * (double)gate->across.y - leg.y * (double)gate->across.x) / leg.length;
}

static double stretch(Leg leg, const Gate *gate) {
    return leg.x * (double)gate->across.x + leg.y * (double)gate->across.y;
}

// The line turns by t at a gate that stands for s metres of it, so k = t / s, and its share of E is
//     k^2 s = r^2,  where r = t / sqrt(s),  and so  dr = (dt - t ds / 2s) / sqrt(s).
// 2 tan(t / 2) stands in for t: it is the same for small turns, and needs no trigonometry.
Bend bend_at(const Gates *gates, int index) {
    const Gate *before = gate_at(gates, index - 1);
    const Gate *gate = gate_at(gates, index);
    const Gate *after = gate_at(gates, index + 1);
    if (!gates->closed && (before > gate || after < gate)) {
        return (Bend){0};
    }
    Leg in = leg_between(before, gate);
    Leg out = leg_between(gate, after);
    double turn = 2 * (in.x * out.y - in.y * out.x) / (1 + in.x * out.x + in.y * out.y);
    double span = (in.length + out.length) / 2;
    double scale = sqrt(gate->weight / span);
    double per_swing = scale * (1 + turn * turn / 4);
    double per_stretch = -scale * turn / (4 * span);
    return (Bend){scale * turn,
                  {per_swing * swing(in, before) - per_stretch * stretch(in, before),
                   per_stretch * (stretch(in, gate) - stretch(out, gate)) -
                       per_swing * (swing(in, gate) + swing(out, gate)),
                   per_swing * swing(out, after) + per_stretch * stretch(out, after)}};
}

// E = sum of r^2
double bending_energy(const Gates *gates) {
    double energy = 0;
    for (int i = 0; i < gates->count; i++) {
        double value = bend_at(gates, i).value;
        energy += value * value;
    }
    return energy;
}

// An offset x enters three bends. Treating each as straight in x, their squares are least after
//     dx = -sum(r dr/dx) / sum((dr/dx)^2).
void bending_relax(Gates *gates) {
    for (int i = 0; i < gates->count; i++) {
        double pull = 0;
        double stiffness = 0;
        for (int neighbour = -1; neighbour <= 1; neighbour++) {
            Bend bend = bend_at(gates, i + neighbour);
            double slope = bend.slopes[1 - neighbour];
            pull -= bend.value * slope;
            stiffness += slope * slope;
        }
        Gate *gate = &gates->items[i];
        gate->offset = fmin(fmax(gate->offset + pull / stiffness, gate->lowest), gate->highest);
    }
}
