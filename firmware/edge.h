/* What the parts of the firmware pass to one another. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NEXT = 0, PADDLES = 6, CONTACTS = PADDLES + 1 };

/* A set of contacts or lamps: bit 0 is NEXT, and bit n is paddle n. */
typedef uint8_t paddle_set;
enum { EVERY_PADDLE = 0x7E };

struct edge {
    uint8_t paddle;
    bool down;
    uint32_t time_us;
    uint16_t bounce_us; /* a release tells how long its press rattled */
};

/* Times wrap every 71 minutes, so only their differences mean anything. */
static inline bool before(uint32_t a_us, uint32_t b_us)
{
    return (int32_t)(a_us - b_us) < 0;
}
