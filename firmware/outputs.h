/* The lamps and the piezo. */
#pragma once

#include "edge.h"
#include "messages.h"

void outputs_start(void);
void outputs_light(paddle_set lamps);
void outputs_play(const struct tone *tones, uint8_t count, uint32_t now_us);
void outputs_poll(uint32_t now_us);
