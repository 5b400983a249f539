// The built-in objects other than craft. A `ground` pose is on the surface, with its y axis up
// and its -z the way that craft go. Each function returns NULL if the engine has no room.
#pragma once

#include "game/engine.h"

#define BUMPER_RADIUS 1.0F   // m
#define BUMPER_HEIGHT 2.0F   // m
#define BOOST_PAD_EDGE 4.0F  // m
#define CRATE_EDGE 1.4F      // m
#define PICK_UP_RADIUS 1.3F  // m
#define SHOT_RADIUS 0.3F     // m
#define MINE_RADIUS 1.2F     // m
#define FLYING_HEIGHT 1.0F   // m above the ground, of shots, mines and pick-ups
#define GLOW_TIME 0.4F       // s for which a struck or used object glows
#define PICK_UP_ABSENCE 3.0F // s until a pick-up that was taken is back

extern const ObjectClass BUMPER_CLASS, BOOST_PAD_CLASS, CRATE_CLASS, PICK_UP_CLASS,
    PROJECTILE_CLASS, MINE_CLASS;

// Ground or wall, by `layer`. The collider must outlive the engine.
GameObject *scenery_add(GameEngine *engine, const Collider *collider, Transform pose,
                        uint32_t layer);

GameObject *bumper_add(GameEngine *engine, Transform ground);
GameObject *boost_pad_add(GameEngine *engine, Transform ground);
GameObject *crate_add(GameEngine *engine, Transform ground);

// It gives `item`, which is also its variant; with ITEM_NONE it draws one each time.
GameObject *pick_up_add(GameEngine *engine, Transform ground, ItemKind item);

// Fires a shot of this item from any object. `velocity` is in the world's frame, and `muzzle`
// lies clear of the one who fires. Near the ground a shot follows it.
GameObject *projectile_add(GameEngine *engine, const GameObject *source, const ItemSpec *item,
                           Vec3 muzzle, Vec3 velocity);

GameObject *mine_add(GameEngine *engine, const GameObject *source, const ItemSpec *item,
                     Transform ground);

// ---- For writing more of them

// The pose `height` metres along the ground's own up.
Transform pose_above(Transform ground, float height);

// A body that stands still, and one that also only feels craft pass through it.
PhysicsBodyDef fixed_body(const Collider *collider, Transform pose, uint32_t layer);
PhysicsBodyDef trigger_body(const Collider *collider, Transform pose);

// ---- Behaviour that a mode's own classes may share

// Before a step: holds a shot at its height over the ground.
void projectile_skim(GameEngine *engine, const GameObject *shot, RoadField field, float time_step);
void projectile_touch(GameEngine *engine, GameObject *shot, const Touch *touch);
void crate_touch(GameEngine *engine, GameObject *crate, const Touch *touch);
void crate_hurt(GameEngine *engine, GameObject *crate, const Damage *damage);
