// A scene as plain data: bodies, what joins and pushes them, and what to measure.
// report/scenes.md gives the file that each of these comes from.
#pragma once

#include "base/model.h"
#include "level/scene/body.h"

enum {
    SCENE_BODY_LIMIT = 200000, // The same for parts, joints and forces.
    SCENE_CURVE_LIMIT = 16,
    SCENE_AGENT_LIMIT = 2000,
    SCENE_PROSE_SIZE = 512, // bytes
    NO_BODY = -1,
};

#define SCENE_REACH 100000 // m from the origin along each axis

// How one thing in a scene refers to a body.
typedef struct BodyLink {
    char name[NAME_SIZE]; // "" for none.
    int index;            // Into the scene's bodies, or NO_BODY.
} BodyLink;

typedef enum SceneBroadphase { SCENE_HASH, SCENE_BRUTE_FORCE } SceneBroadphase;

extern const char *const SCENE_BROADPHASE_NAMES[]; // Ends with NULL.

typedef struct SceneSettings {
    Vec3 gravity; // m/s^2
    float rate;   // ticks a second
    float drag;   // kg/m, added to each body's own
    bool sleep;
    SceneBroadphase broadphase;
} SceneSettings;

// What the sandbox can draw over a scene. A set of them has the bit 1 << sight for each.
typedef enum Sight {
    SIGHT_VELOCITIES,
    SIGHT_FORCES,
    SIGHT_IMPULSES,
    SIGHT_CONTACTS,
    SIGHT_COLLIDERS,
    SIGHT_ISLANDS,
    SIGHT_CELLS,
    SIGHT_TRAILS,
    SIGHT_NAMES,
    SIGHT_NAVMESH,
    SIGHT_MINDS,
    SIGHT_COUNT,
} Sight;

extern const char *const SIGHT_WORDS[]; // Ends with NULL.

// How the sandbox presents the scene. None of it changes what happens.
typedef struct SceneLesson {
    char title[NAME_SIZE];
    char caption[SCENE_PROSE_SIZE];
    char question[SCENE_PROSE_SIZE];
    float duration;   // s after which the sandbox pauses; 0 runs on.
    float pace;       // Simulated seconds in a real one, at first.
    Vec3 eye, target; // m; where they are equal, the camera frames the bodies.
    bool follow;      // The camera keeps up with the selected body.
    BodyLink selected;
    unsigned sights;
} SceneLesson;

typedef enum SceneJointType { SCENE_SPRING, SCENE_ROD, SCENE_HINGE } SceneJointType;

typedef struct SceneJoint {
    SceneLabel label;
    SceneJointType type;
    BodyLink a, b;           // No body means the fixed world.
    Vec3 anchor_a, anchor_b; // m, in the world
    Vec3 axis;
    float length;    // m; negative means as far as the anchors are apart.
    float stiffness; // N/m
    float damping;   // N s/m
    bool bodies_collide;
} SceneJoint;

typedef enum SceneAxes { SCENE_WORLD_AXES, SCENE_BODY_AXES } SceneAxes;

typedef struct SceneForce {
    SceneLabel label;
    BodyLink body;
    Vec3 force;  // N
    Vec3 torque; // N m
    Vec3 offset; // m from the centre of mass, in the body's axes
    SceneAxes axes;
    float from, until; // s
} SceneForce;

// One measurement through time, and what theory says that it should be.
typedef struct SceneCurve {
    SceneLabel label;
    char plot[NAME_SIZE];           // Curves with the same plot share its axes.
    char unit[NAME_SIZE];           //
    BodyLink body;                  // No body means all that move, together.
    BodyLink against;               // The other of the pair, for friction and restitution.
    char measure[SCENE_PROSE_SIZE]; // A formula.
    char theory[SCENE_PROSE_SIZE];  // A formula, or "".
    char where[SCENE_PROSE_SIZE];   // Names for the formulas to use: "a = ..., b = ...".
    float tolerance;                // The largest error to expect; 0 makes no claim.
} SceneCurve;

// The floor that paths and crowds keep to, at y = 0.
typedef struct SceneFloor {
    bool exists;
    Vec2 min, max; // m, in plan
} SceneFloor;

// A shortest path to keep on show.
typedef struct SceneRoute {
    bool exists;
    Vec2 start, goal; // m, in plan
    float radius;     // m
} SceneRoute;

typedef struct SceneCrowd {
    SceneLabel label;
    int count;
    Vec2 start, goal; // m, in plan; each agent keeps its place in the group.
    float spacing;    // m between agents
    float radius;     // m
    float speed;      // m/s
    bool patrols;     // Turns back at each end.
    BodyLink quarry;  // What they watch for, and chase as a pack.
    float sight;      // m
    Colour colour;
} SceneCrowd;

// Zeroed, it may be freed.
typedef struct Scene {
    char *file;         // For messages.
    uint64_t text_hash; // Of the text that the labels' lines refer to.
    SceneSettings settings;
    SceneLesson lesson;
    SceneFloor floor;
    SceneRoute route;
    ARRAY(SceneBody) bodies;
    ARRAY(ScenePart) parts;
    ARRAY(SceneGeometry) geometries;
    ARRAY(SceneTweak) tweaks;
    ARRAY(SceneJoint) joints;
    ARRAY(SceneForce) forces;
    ARRAY(SceneCurve) curves;
    ARRAY(SceneCrowd) crowds;
} Scene;

// Each gives what a file gets when it says nothing.
Scene scene_empty(const char *file);
SceneJoint scene_joint_defaults(void);
SceneForce scene_force_defaults(void);
SceneCurve scene_curve_defaults(void);
SceneCrowd scene_crowd_defaults(void);

Scene scene_copy(const Scene *scene);
void scene_free(Scene *scene);

// NO_BODY if none has the name, in any case.
int scene_find_body(const Scene *scene, const char *name);

bool scene_routes_equal(SceneRoute a, SceneRoute b);
