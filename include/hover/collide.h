// Colliders: the shapes of things, and what can be asked of one or two of them.
//
// A collider never changes once it is made, so any number of bodies, worlds and threads may share
// it. It has no place of its own: each question comes with a pose. No question allocates memory.
#pragma once

#include "hover/base.h"

HOVER_API_BEGIN

typedef struct Collider Collider;

typedef enum ColliderKind {
    COLLIDER_SPHERE,
    COLLIDER_BOX,
    COLLIDER_CAPSULE,
    COLLIDER_HULL,
    COLLIDER_MESH,
    COLLIDER_COMPOUND,
    COLLIDER_CYLINDER,
} ColliderKind;

typedef enum ColliderStatus {
    COLLIDER_OK,
    COLLIDER_NOT_FINITE,   // A number is NaN or infinite.
    COLLIDER_TOO_SMALL,    // A size is negative, zero or under 0.1 mm.
    COLLIDER_TOO_LARGE,    // A size or a coordinate is over 1,000 km.
    COLLIDER_FLAT_HULL,    // The points lie in one plane, so they enclose nothing.
    COLLIDER_BAD_INDEX,    // A triangle names a vertex that is not there.
    COLLIDER_EMPTY,        // No triangle has an area, or a compound has no parts.
    COLLIDER_TOO_MANY,     // Over 4,194,304 points, vertices or triangles, or over 1,024 parts.
    COLLIDER_BAD_PART,     // A compound's part is missing, a mesh or itself a compound.
    COLLIDER_BAD_DENSITY,  // A part's density is negative.
    COLLIDER_BAD_ROTATION, // A part's rotation is not a unit quaternion.
} ColliderStatus;

// One piece of a compound.
typedef struct ColliderPart {
    const Collider *collider; // A sphere, box, capsule, cylinder or hull.
    HoverTransform pose;      // In the compound's frame.
    float density;            // Only the ratios between parts matter. 0 counts as 1.
} ColliderPart;

// How a solid's mass is spread. A mesh is a surface, and has zeros throughout.
typedef struct ColliderMass {
    float volume;         // m^3
    HoverVec3 centre;     // m, the centre of mass in the collider's frame
    HoverVec3 inertia[3]; // m^2, the rows of the inertia tensor about `centre`, for each kilogram
} ColliderMass;

typedef struct ColliderRay {
    HoverVec3 origin;    // m
    HoverVec3 direction; // Of unit length.
    float length;        // m, finite
} ColliderRay;

typedef struct ColliderHit {
    float distance;   // m along the ray
    HoverVec3 point;  // m, on the collider's surface
    HoverVec3 normal; // Out of the surface, toward where the ray came from.
    int part;         // The triangle of a mesh or the part of a compound, as given; otherwise 0.
} ColliderHit;

typedef struct ColliderGap {
    float distance;             // m; 0 where the two overlap, and the rest then means nothing
    HoverVec3 point_a, point_b; // m, the nearest point of each
} ColliderGap;

// ---- Making colliders. Each returns NULL for bad input, and says why in `status` unless that is
// NULL. Each copies what it is given.

Collider *collider_create_sphere(float radius, ColliderStatus *status);

// `size` holds the full edges.
Collider *collider_create_box(HoverVec3 size, ColliderStatus *status);

// `length` lies along y, between the centres of the caps.
Collider *collider_create_capsule(float radius, float length, ColliderStatus *status);

// A truly round one, whose `length` lies along y.
Collider *collider_create_cylinder(float radius, float length, ColliderStatus *status);

// The same shape, with all its mass between `bore_radius` and `radius`. It is a drum whose lids
// weigh nothing, so nothing can enter it.
Collider *collider_create_hollow_cylinder(float radius, float bore_radius, float length,
                                          ColliderStatus *status);

// The convex hull of the points. Of a hull with more than 64 corners, the 64 that stand out most
// are kept, and collider_hull_error says what that has cost.
Collider *collider_create_hull(const HoverVec3 *points, int count, ColliderStatus *status);

// A two-sided surface for things that stand still; `indices` holds three for each triangle.
// Vertices within 0.1 mm are welded, so that bodies glide over the edges between triangles.
// Triangles with no area are left out.
Collider *collider_create_mesh(const HoverVec3 *vertices, int vertex_count, const int *indices,
                               int triangle_count, ColliderStatus *status);

// A mesh over a regular grid, whose middle is at x = z = 0. `heights` holds `rows` rows of
// `columns` each, at least 2 by 2; x grows by `cell_x` along a row, and z by `cell_z` from one row
// to the next. The cell that begins at column c of row r has triangles 2 (r (columns - 1) + c) and
// the next, which meet along its diagonal from column c + 1 of row r.
Collider *collider_create_height_field(const float *heights, int columns, int rows, float cell_x,
                                       float cell_z, ColliderStatus *status);

// The parts are copied: the caller may destroy its own at once.
Collider *collider_create_compound(const ColliderPart *parts, int count, ColliderStatus *status);

// NULL is allowed. Whatever uses the collider must be gone first.
void collider_destroy(Collider *collider);

// A phrase for people, such as "the hull is flat".
const char *collider_status_text(ColliderStatus status);

// ---- Questions about one collider

ColliderKind collider_kind(const Collider *collider);
ColliderMass collider_mass(const Collider *collider);
HoverAabb collider_bounds(const Collider *collider, HoverTransform pose);

// m by which the points that a hull had no room for stand out of it; for a compound, the most of
// any part. It is 0 where no corner was lost.
float collider_hull_error(const Collider *collider);

// Finds where the ray first meets the surface. A ray that starts inside a solid does not hit it.
// `hit` is written only when there is one.
bool collider_cast_ray(const Collider *collider, HoverTransform pose, ColliderRay ray,
                       ColliderHit *hit);

// The same for a ball whose centre runs along the ray. A ball that starts in touch hits at 0.
bool collider_cast_sphere(const Collider *collider, HoverTransform pose, ColliderRay ray,
                          float radius, ColliderHit *hit);

// The same for any convex shape, which keeps its rotation while its origin runs along the ray. A
// mesh or a compound cannot be cast, and hits nothing.
bool collider_cast_shape(const Collider *collider, HoverTransform pose, ColliderRay ray,
                         const Collider *shape, HoverQuat rotation, ColliderHit *hit);

bool collider_overlaps_sphere(const Collider *collider, HoverTransform pose, HoverVec3 centre,
                              float radius);

// ---- Questions about two

bool collider_overlaps(const Collider *a, HoverTransform pose_a, const Collider *b,
                       HoverTransform pose_b);

// False if they are more than `within` metres apart. Near a large mesh, a small limit is faster.
bool collider_distance(const Collider *a, HoverTransform pose_a, const Collider *b,
                       HoverTransform pose_b, float within, ColliderGap *gap);

HOVER_API_END
