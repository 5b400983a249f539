// Taking what was drawn back from GL, and encoding it.
#pragma once

#include "base/error.h"
#include "base/model.h"

// The bottom left width x height pixels of the bound framebuffer, opaque. Free `pixels`.
Image picture_read(int width, int height);

// Appends the bytes of a PNG file.
bool picture_encode_png(const Image *image, ByteArray *png, Error *error);
