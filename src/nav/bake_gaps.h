// Gaps between floors that a foot spans, such as those between planks or open treads.
#pragma once

#include "nav/bake_soup.h"

// Marks the sides that surfaces share. Then adds a walkable surface over each gap, if its two sides
// are within `climb` metres in height.
void soup_bridge_gaps(Soup *soup, float climb);
