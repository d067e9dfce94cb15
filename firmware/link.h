/* The unit's end of the protocol: docs/protocol.md. It touches no hardware. */
#pragma once

#include "edge.h"

/* Keeps an edge until the host acknowledges it. */
void link_queue(const struct edge *edge);

void link_hear(const uint8_t *body, uint8_t length, uint32_t now_us);

/* Writes the body that should go out next, if any, and returns its length. */
uint8_t link_speak(uint8_t *body, uint32_t now_us);
