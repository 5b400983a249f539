// The description of one body of a scene.
#pragma once

#include "base/model.h"

#include <stdbool.h>

enum { SCENE_PATH_SIZE = 1024, NO_GEOMETRY = -1 };

// The first member of whatever has a section of its own.
typedef struct SceneLabel {
    char name[NAME_SIZE];
    int line; // Of its heading; 0 if it came from no file.
} SceneLabel;

typedef enum SceneShapeKind {
    SCENE_SPHERE,
    SCENE_BOX,
    SCENE_CAPSULE,
    SCENE_HULL,
    SCENE_COMPOUND,
    SCENE_MESH,
    SCENE_SHAPE_KINDS,
} SceneShapeKind;

extern const char *const SCENE_SHAPE_NAMES[]; // Ends with NULL.

typedef struct SceneShape {
    SceneShapeKind kind;
    Vec3 size;                  // m, a box's full edges
    float radius;               // m
    float length;               // m between a capsule's caps, along y
    int geometry;               // A hull's or a mesh's, in the scene's list; or NO_GEOMETRY.
    int first_part, part_count; // A compound's, in the scene's list.
} SceneShape;

// A hull uses only the points.
typedef struct SceneGeometry {
    char file[SCENE_PATH_SIZE]; // As it was opened; "" for points that the scene lists itself.
    float scale;                // Already applied to the points.
    TriangleList triangles;
} SceneGeometry;

// A position and a turn, as people write them.
typedef struct ScenePlace {
    Vec3 position; // m
    struct {
        Vec3 axis; // Of any length.
        float degrees;
    } rotation;
} ScenePlace;

typedef struct ScenePart {
    SceneShape shape;
    ScenePlace place; // In the compound's frame.
    float density;    // Only the ratios between parts matter.
} ScenePart;

typedef enum SceneRole {
    SCENE_SOLID,    // A rigid body.
    SCENE_PARTICLE, // A point that touches nothing, moved by an integrator of its own.
    SCENE_CRAFT,
} SceneRole;

// All of a body that may be changed while it runs.
typedef struct BodyProperties {
    bool is_static;
    bool is_kinematic;
    float mass; // kg
    float friction, static_friction, restitution;
    float rolling_resistance; // m
    float drag;               // kg/m
    float damping;            // 1/s
    float spin_damping;       // 1/s
    float gravity_scale;
} BodyProperties;

typedef enum SceneIntegrator {
    SCENE_EXPLICIT_EULER,
    SCENE_SEMI_IMPLICIT_EULER,
    SCENE_VERLET,
    SCENE_RUNGE_KUTTA,
} SceneIntegrator;

// With r from the centre: a = -stiffness r - attraction r / |r|^3, and gravity.
typedef struct SceneParticle {
    SceneIntegrator integrator;
    Vec3 centre;      // m
    float stiffness;  // 1/s^2: a spring's k / m
    float attraction; // m^3/s^2: a planet's G M
} SceneParticle;

// One number in which a craft differs from its row of the craft table.
typedef struct SceneTweak {
    size_t offset; // Of a float in the craft's specification.
    float value;
} SceneTweak;

typedef struct SceneCraft {
    int variant;
    float throttle, steer;        // Held until somebody drives it.
    int first_tweak, tweak_count; // In the scene's list.
} SceneCraft;

typedef struct SceneBody {
    SceneLabel label;
    SceneRole role;
    SceneShape shape;
    ScenePlace place;
    Vec3 velocity;  // m/s
    Vec3 spin;      // rad/s, in world axes
    float lifetime; // s; 0 is for ever.
    BodyProperties properties;
    Colour colour; // With no alpha, the sandbox picks one.
    bool is_glass; // Drawn as its edges only.
    SceneParticle particle;
    SceneCraft craft;
} SceneBody;

SceneBody scene_body_defaults(SceneRole role);
ScenePart scene_part_defaults(void);

Transform scene_place_pose(ScenePlace place);
ScenePlace scene_place_of(Transform pose);

bool scene_shapes_equal(const SceneShape *a, const SceneShape *b);
