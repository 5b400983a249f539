// The bending energy of a line through gates, and its relaxation by projected Gauss-Seidel sweeps.
#include "level/track/bending.h"

// k = 2 (ab x bc) / (|ab| |bc| |ac|): four times the triangle's area, over its three sides.
float curvature_through(Vec2 a, Vec2 b, Vec2 c) {
    float sides = vec2_distance(a, b) * vec2_distance(b, c) * vec2_distance(a, c);
    if (sides < SHORTEST_DIRECTION) {
        return 0;
    }
    return 2 * vec2_cross(vec2_sub(b, a), vec2_sub(c, b)) / sides;
}

// The line from one gate to the next, as seen from along a vertical.
typedef struct Chord {
    double forward[3], right[3]; // Unit vectors, level.
    double length;               // m
} Chord;

static double dot(const double a[3], Vec3 b) {
    return a[0] * (double)b.x + a[1] * (double)b.y + a[2] * (double)b.z;
}

static double dot_doubles(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static const Gate *gate_at(const Gates *gates, int index) {
    bool is_within = index >= 0 && index < gates->count;
    return &gates->items[is_within ? index : wrap_int(index, gates->count)];
}

static inline Chord chord_between(const Gate *from, const Gate *to, Vec3 vertical) {
    const double shortest = 1e-6; // m
    const double up[3] = {(double)vertical.x, (double)vertical.y, (double)vertical.z};
    Vec3 centres = vec3_sub(to->centre, from->centre);
    const double apart[3] = {(double)centres.x + to->offset * (double)to->across.x -
                                 from->offset * (double)from->across.x,
                             (double)centres.y + to->offset * (double)to->across.y -
                                 from->offset * (double)from->across.y,
                             (double)centres.z + to->offset * (double)to->across.z -
                                 from->offset * (double)from->across.z};
    double rise = dot_doubles(apart, up);
    double length = sqrt(fabs(dot_doubles(apart, apart) - rise * rise)) + shortest;
    double x = (apart[0] - rise * up[0]) / length;
    double y = (apart[1] - rise * up[1]) / length;
    double z = (apart[2] - rise * up[2]) / length;
    return (Chord){
        {x, y, z}, {y * up[2] - z * up[1], z * up[0] - x * up[2], x * up[1] - y * up[0]}, length};
}

// Radians that a chord turns, and metres that it grows, as its far end moves a metre along a gate.
static double turn_rate(Chord chord, const Gate *gate) {
    return dot(chord.right, gate->across) / chord.length;
}

static double length_rate(Chord chord, const Gate *gate) {
    return dot(chord.forward, gate->across);
}

// The line turns by t at a gate that stands for s metres of it, so k = t / s, and its part of E is
//     k^2 s = r^2,  where r = t / sqrt(s),  and so  dr = (dt - t ds / 2s) / sqrt(s).
// 2 tan(t / 2) stands in for t: it is the same for small turns, and needs no trigonometry.
Residual bending_residual(const Gates *gates, int index) {
    const Gate *before = gate_at(gates, index - 1);
    const Gate *gate = gate_at(gates, index);
    const Gate *after = gate_at(gates, index + 1);
    if (!gates->closed && (before > gate || after < gate)) {
        return (Residual){0};
    }
    Chord in = chord_between(before, gate, gate->vertical);
    Chord out = chord_between(gate, after, gate->vertical);
    double turn =
        2 * dot_doubles(in.right, out.forward) / (1 + dot_doubles(in.forward, out.forward));
    double span = (in.length + out.length) / 2;
    double scale = sqrt(gate->weight / span);
    double per_turn = scale * (1 + turn * turn / 4);
    double per_length = -scale * turn / (4 * span);
    return (Residual){scale * turn,
                      {per_turn * turn_rate(in, before) - per_length * length_rate(in, before),
                       per_length * (length_rate(in, gate) - length_rate(out, gate)) -
                           per_turn * (turn_rate(in, gate) + turn_rate(out, gate)),
                       per_turn * turn_rate(out, after) + per_length * length_rate(out, after)}};
}

// A move along a chord lengthens it at once, and a move y across it by y^2 / 2L.
ChordLength bending_chord_length(const Gates *gates, int index) {
    const Gate *from = gate_at(gates, index);
    const Gate *to = gate_at(gates, index + 1);
    Chord chord = chord_between(from, to, from->vertical);
    double root = sqrt(chord.length);
    return (ChordLength){{-length_rate(chord, from), length_rate(chord, to)},
                         {-root * turn_rate(chord, from), root * turn_rate(chord, to)}};
}

// E = sum of r^2
double bending_energy(const Gates *gates) {
    double energy = 0;
    for (int i = 0; i < gates->count; i++) {
        double value = bending_residual(gates, i).value;
        energy += value * value;
    }
    return energy;
}

// An offset x enters three residuals. Treating each as linear in x, their squares are least after
//     dx = -sum(r dr/dx) / sum((dr/dx)^2).
void bending_relax(Gates *gates) {
    for (int i = 0; i < gates->count; i++) {
        double descent = 0;
        double stiffness = 0;
        for (int neighbour = -1; neighbour <= 1; neighbour++) {
            Residual residual = bending_residual(gates, i + neighbour);
            double slope = residual.slopes[1 - neighbour];
            descent -= residual.value * slope;
            stiffness += slope * slope;
        }
        Gate *gate = &gates->items[i];
        gate->offset = fmin(fmax(gate->offset + descent / stiffness, gate->lowest), gate->highest);
    }
}
