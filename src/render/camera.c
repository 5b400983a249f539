// The pinhole camera: its projection, and the rays through its pixels.
#include "render/camera.h"

#define DEFAULT_FIELD_OF_VIEW 0.96F // rad
#define DEFAULT_NEAR 0.2F           // m
#define DEFAULT_FAR 6000.0F         // m

Camera camera_looking_at(Vec3 eye, Vec3 target, Viewport viewport) {
    Vec3 forward = vec3_unit_or(vec3_sub(target, eye), VEC3_FORWARD);
    return (Camera){.pose = {eye, quat_facing(forward, VEC3_UP)},
                    .field_of_view = DEFAULT_FIELD_OF_VIEW,
                    .near = DEFAULT_NEAR,
                    .far = DEFAULT_FAR,
                    .viewport = viewport};
}

mat4s camera_matrix(const Camera *camera) {
    float aspect = (float)camera->viewport.width / (float)max_int(camera->viewport.height, 1);
    mat4s projection = glms_perspective(camera->field_of_view, aspect, camera->near, camera->far);
    Transform world_from_camera = transform_relative(camera->pose, TRANSFORM_IDENTITY);
    return glms_mat4_mul(projection, matrix_from_transform(world_from_camera, (Vec3){1, 1, 1}));
}

// A pinhole camera's focal length in pixels: f = (height / 2) / tan(field of view / 2).
static float focal_length(const Camera *camera) {
    return (float)camera->viewport.height / 2 / tanf(camera->field_of_view / 2);
}

CameraRay camera_ray_through(const Camera *camera, Vec2 pixel) {
    Vec3 local = {pixel.x - (float)camera->viewport.width / 2,
                  (float)camera->viewport.height / 2 - pixel.y, -focal_length(camera)};
    return (CameraRay){camera->pose.position, quat_rotate(camera->pose.rotation, vec3_unit(local))};
}

bool camera_project(const Camera *camera, Vec3 point, Vec2 *pixel) {
    Vec3 local = transform_to_local(camera->pose, point);
    if (-local.z < camera->near) {
        return false;
    }
    float scale = camera_pixels_per_metre(camera, -local.z);
    *pixel = (Vec2){(float)camera->viewport.width / 2 + local.x * scale,
                    (float)camera->viewport.height / 2 - local.y * scale};
    return true;
}

float camera_pixels_per_metre(const Camera *camera, float distance) {
    return focal_length(camera) / max_float(distance, camera->near);
}
