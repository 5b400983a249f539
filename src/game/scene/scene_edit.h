// All that a user can do to a running scene. An edit is plain data, like a pilot's Command, so a
// list of them stamped with their ticks plays again exactly.
#pragma once

#include "game/scene/scene_world.h"

typedef enum SceneEditKind {
    // These change what the scene is.
    EDIT_ENTER, // A body that has been described.
    EDIT_REMOVE,
    EDIT_PROPERTIES,
    EDIT_TUNE,
    EDIT_SETTINGS,
    EDIT_ROUTE,
    EDIT_SEND_CROWD, // `body` is an index into the scene's crowds.
    // These change how it stands and moves. The first two leave alone each component that is NaN,
    // so that one typed figure carries nothing else of the moment at which it was typed.
    EDIT_PLACE,
    EDIT_LAUNCH,
    EDIT_GRAB, // With NO_BODY it lets go.
    EDIT_DRIVE,
} SceneEditKind;

typedef struct SceneEdit {
    SceneEditKind kind;
    int body;
    union {
        BodyProperties properties;
        CraftSpec spec;
        SceneSettings settings;
        SceneRoute route;
        Transform pose;
        struct {
            Vec3 velocity; // m/s
            Vec3 spin;     // rad/s
        } launch;
        Grab grab;
        Command command;
    };
} SceneEdit;

#define EDIT_SAME_ROTATION ((Quat){NAN, NAN, NAN, NAN})

// `before`, with each component that an edit gives in its place.
Vec3 scene_edit_merge(Vec3 before, Vec3 given);

// Between steps. An edit of a body that is not there does nothing.
void scene_edit_apply(SceneWorld *world, const SceneEdit *edit);

// The world as it stands now, as a scene that starts from here.
Scene scene_world_capture(const SceneWorld *world);
