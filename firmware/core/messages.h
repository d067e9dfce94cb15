/* The bodies of the frames, as docs/protocol.md gives them. Every board is little-endian too. */
#pragma once

#include <stdint.h>

#define PACKED __attribute__((packed))

enum { PROTOCOL = 1, MOST_EDGES = 4, MOST_TONES = 4 };
enum { HELLO = 0x01, REPORT = 0x02, CONNECT = 0x81, ACK = 0x82, COMMAND = 0x83, WIDE_COMMAND = 0x84 };
enum { DOWN = 0x80 };

struct PACKED hello {
    uint8_t kind;
    char name[4];
    uint8_t protocol;
    uint8_t firmware[3];
    uint8_t paddles;
    uint8_t overflowed;
    uint32_t nonce;
    uint32_t opened_us;
    uint16_t held;
    uint8_t board;
    uint32_t resolution_ns;
};
/* With no session, a hello ends after the first byte of `held`, and counts at most six paddles. */
enum { IDLE_HELLO_BYTES = 20, IDLE_PADDLES = 6 };

struct PACKED packed_edge {
    uint8_t what; /* the paddle, plus DOWN for a press */
    uint32_t time_us;
    uint16_t span_us;
};

struct PACKED report {
    uint8_t kind;
    uint32_t session;
    uint16_t first;
    uint32_t horizon_us;
    uint8_t next_command;
    struct packed_edge edges[];
};

struct PACKED connect {
    uint8_t kind;
    uint8_t protocol;
    uint32_t nonce;
    uint8_t paddles;
};

struct PACKED ack {
    uint8_t kind;
    uint32_t session;
    uint16_t next_edge;
};

struct PACKED tone {
    uint16_t pitch_hz;
    uint16_t duration_ms;
};

struct PACKED command {
    uint8_t kind;
    uint32_t session;
    uint8_t number;
    uint8_t lamps[]; /* one byte, or two in a wide command; then the tones */
};
