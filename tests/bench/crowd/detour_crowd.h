// DetourCrowd on an open square, behind a C interface.
#pragma once

#include "hover/crowd.h"

HOVER_API_BEGIN

typedef struct PeerCrowd PeerCrowd;

// Each agent heads for the point opposite its start. NULL if Detour refuses.
PeerCrowd *peer_crowd_create(const CrowdAgentDef *agents, int count, float half_width);
void peer_crowd_destroy(PeerCrowd *peer);

void peer_crowd_step(PeerCrowd *peer, float time_step);
HoverVec2 peer_crowd_position(PeerCrowd *peer, int agent);

HOVER_API_END
