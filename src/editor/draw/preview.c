#include "editor/draw/preview.h"

#include "level/track/features.h"
#include "level/track/place.h"
#include "ui/theme.h"
#include "view/track/track_scenery.h"

#define EYE_DISTANCE 42.0F  // m behind the place
#define EYE_HEIGHT 13.0F    // m
#define GAZE_DISTANCE 15.0F // m beyond the place

bool preview_refresh(Preview *preview, const Draft *draft, Quality quality, Error *error) {
    if (preview->renderer == NULL) {
        preview->renderer = renderer_create(data_path("shaders").text, quality, error);
    }
    if (preview->renderer == NULL) {
        return false;
    }
    if (preview->builds == draft->builds && !preview->is_stale) {
        return true;
    }
    Track *track = track_build(&draft->track->description, draft->description.name, error);
    if (track == NULL) {
        return false;
    }
    if (preview->scenery == NULL) {
        preview->scenery = track_scenery_create(track);
    } else {
        track_scenery_change(preview->scenery, track);
    }
    track_free(preview->track);
    preview->track = track;
    preview->builds = draft->builds;
    preview->is_stale = false;
    return true;
}

static void draw_feature(Renderer *renderer, const Art *art, TrackFeature feature, Colour tint) {
    const Mesh *meshes[FEATURE_KIND_COUNT] = {art->pad, art->props[PROP_BUMPER],
                                              art->props[PROP_CRATE], art->props[PROP_PICK_UP]};
    bool is_pad = feature.kind == FEATURE_BOOST_PAD;
    float size = 2 * (is_pad ? FEATURE_PAD_RADIUS : FEATURE_OBSTACLE_RADIUS);
    float height = is_pad ? 0.1F : size / 2;
    Instance instance = instance_at(feature.pose, tint);
    instance.pose.position = transform_to_world(feature.pose, (Vec3){0, height, 0});
    instance.scale = (Vec3){size, size, size};
    renderer_draw(renderer, meshes[feature.kind], &instance);
}

// In a tunnel, or under a bridge, the eye comes down below the roof.
static Camera camera_behind(const Track *track, TrackPlace place, Viewport viewport) {
    TrackPlace eye = track_place_at(track, place.route, place.along - EYE_DISTANCE);
    TrackPlace gaze = track_place_at(track, place.route, place.along + GAZE_DISTANCE);
    unsigned flags = track_section_at(track, eye).flags | track_section_at(track, gaze).flags;
    bool is_covered = (flags & (SECTION_TUNNEL | SECTION_CROSSING)) != 0;
    eye.height = is_covered ? TRACK_LEAST_HEADROOM - 1 : EYE_HEIGHT;
    gaze.height = 2;
    return camera_looking_at(track_pose_at(track, eye).position,
                             track_pose_at(track, gaze).position, viewport);
}

void preview_draw(const Preview *preview, const Art *art, TrackPlace place, Viewport viewport) {
    const Track *track = preview->track;
    place.route = min_int(place.route, track->route_count - 1);
    Camera camera = camera_behind(track, place, viewport);
    renderer_begin(preview->renderer, &camera, &preview->scenery->environment);
    track_scenery_draw(preview->scenery, preview->renderer);
    for (int i = 0; art != NULL && i < track->features.count; i++) {
        draw_feature(preview->renderer, art, track->features.items[i],
                     track->description.palette.accent);
    }
    TrackSection section = track_section_at(track, track_place_at(track, place.route, place.along));
    Vec3 lift = vec3_scale(section.up, 0.3F);
    const RibbonPoint marker[] = {{vec3_add(section.left_edge, lift), 0.25F, THEME_GOLD},
                                  {vec3_add(section.right_edge, lift), 0.25F, THEME_GOLD}};
    renderer_ribbon(preview->renderer, marker, COUNT_OF(marker));
    renderer_end(preview->renderer);
}

void preview_free(Preview *preview) {
    scenery_destroy(preview->scenery);
    renderer_destroy(preview->renderer);
    track_free(preview->track);
    *preview = (Preview){0};
}
