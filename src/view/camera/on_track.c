#include "view/camera/on_track.h"

#include "level/track/place.h"

#define POST_SPACING 130.0F // m, about
#define POST_SHARE 0.65F    // Of the way along its own length of road: it mostly sees craft come.

Vec3 track_camera_clear(const Track *track, TrackPlace craft, Vec3 eye) {
    TrackPlace place = track_locate(track, eye, craft);
    TrackSection section = track_section_at(track, place);
    float offset = clamp_float(place.offset, CAMERA_CLEARANCE - section.left_width,
                               section.right_width - CAMERA_CLEARANCE);

    // Walls stop short under a roof or a bridge. In the open, the camera rises with a flying craft.
    float ceiling = section.wall_height - CAMERA_CLEARANCE;
    bool in_open = (section.flags & SECTION_TUNNEL) == 0 && craft.height > ceiling / 2;
    float height = in_open ? place.height : min_float(place.height, ceiling);
    if ((section.flags & SECTION_GAP) == 0 && craft.height > -1) {
        height = max_float(height, CAMERA_CLEARANCE);
    }
    eye = vec3_add_scaled(eye, section.right, offset - place.offset);
    return vec3_add_scaled(eye, section.up, height - place.height);
}

// Posts stand just inside the walls, where nothing can come between them and the road, and take
// turns at being high and low, left and right.
Vec3 track_camera_post(const Track *track, TrackPlace craft) {
    float length = track->routes[craft.route].length;
    float spacing = length / ceilf(length / POST_SPACING);
    int post = (int)(craft.along / spacing);
    TrackPlace place = track_place_at(track, craft.route, ((float)post + POST_SHARE) * spacing);
    TrackSection section = track_section_at(track, place);
    place.offset = post % 2 == 0 ? section.right_width - CAMERA_CLEARANCE
                                 : CAMERA_CLEARANCE - section.left_width;
    place.height = min_float(post % 3 == 0 ? 5 : 2.6F, section.wall_height - CAMERA_CLEARANCE);
    return track_pose_at(track, place).position;
}
