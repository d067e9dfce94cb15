#include "link.h"

#include <string.h>

#include "board.h"
#include "debounce.h"
#include "messages.h"
#include "tune.h"

/* USB bridges hold bytes for 4 or 16 ms. The heartbeat is no multiple of either, so that some beats
 * get through at once, and the host can fit its clock to those. */
#define HEARTBEAT_US 77000UL
#define RESEND_US 40000UL
#define HELLO_US 500000UL

enum { QUEUE_EDGES = 64 };

static struct hello hello = {
    .kind = HELLO, .name = "SLAP", .protocol = PROTOCOL, .firmware = {1, 3, 0},
};
static uint8_t board_paddles;
static bool owes_hello = true;
static uint32_t spoke_us;

static struct packed_edge queue[QUEUE_EDGES]; /* indexed by the edges' numbers */

/* There is a session only while hello.nonce is not 0. */
static struct {
    uint32_t id;
    uint16_t oldest;     /* the number of the first edge in the queue */
    uint8_t queued, sent; /* counts of edges, starting at the oldest */
    uint32_t resend_us;
    bool uncovered;        /* an edge has been sent that no horizon has passed */
    uint32_t uncovered_us; /* the latest such stamp */
    uint8_t next_command;
    bool owes_report;
} session;

static struct packed_edge *queued(uint8_t place)
{
    return &queue[(uint8_t)(session.oldest + place) % QUEUE_EDGES];
}

static void offer_paddles(uint8_t most)
{
    hello.paddles = board_paddles < most ? board_paddles : most;
}

void link_start(enum board_kind board, uint8_t paddles, uint32_t resolution_ns)
{
    hello.board = board;
    hello.resolution_ns = resolution_ns;
    board_paddles = paddles;
    offer_paddles(IDLE_PADDLES);
}

void link_overflow(void)
{
    if (!hello.nonce)
        return;
    hello.nonce = hello.opened_us = hello.held = 0;
    hello.overflowed = owes_hello = true;
    offer_paddles(IDLE_PADDLES);
}

void link_queue(const struct edge *edge)
{
    if (!hello.nonce || edge->paddle > hello.paddles)
        return;
    if (session.queued == QUEUE_EDGES) {
        link_overflow();
        return;
    }
    *queued(session.queued++) = (struct packed_edge){
        .what = edge->paddle | (edge->down ? DOWN : 0),
        .time_us = edge->time_us,
        .span_us = edge->span_us,
    };
}

/* Even a connect that opens no session gets a hello, which tells its host what the unit speaks. */
static void open_session(const struct connect *connect, uint8_t length, uint32_t now_us)
{
    owes_hello = true;
    if (length != sizeof *connect || connect->protocol != PROTOCOL || !connect->nonce ||
        connect->nonce == hello.nonce)
        return;
    offer_paddles(connect->paddles);
    hello.overflowed = false;
    hello.nonce = connect->nonce;
    hello.opened_us = debounce_horizon_us(now_us);
    hello.held = debounce_down() & (PADDLES_UP_TO(hello.paddles) | 1 << NEXT);
    memset(&session, 0, sizeof session);
    session.id = hello.nonce ^ hello.opened_us;
}

static bool in_session(uint32_t id)
{
    return hello.nonce && id == session.id;
}

static void acknowledge(const struct ack *ack, uint32_t now_us)
{
    uint16_t count = ack->next_edge - session.oldest;
    if (!in_session(ack->session) || !count || count > session.queued)
        return;
    session.oldest = ack->next_edge;
    session.queued -= count;
    session.sent = session.sent > count ? session.sent - count : 0;
    session.resend_us = now_us + RESEND_US;
}

static void obey(const struct command *command, uint8_t length, uint32_t now_us)
{
    uint8_t lamp_bytes = command->kind == WIDE_COMMAND ? 2 : 1;
    if (length < sizeof *command + lamp_bytes)
        return;
    uint8_t tune_bytes = length - sizeof *command - lamp_bytes;
    uint8_t tones = tune_bytes / sizeof(struct tone);
    if (!in_session(command->session) || tune_bytes % sizeof(struct tone) || tones > MOST_TONES)
        return;
    session.owes_report = true;
    if (command->number != session.next_command)
        return;
    session.next_command++;
    uint16_t lamps = 0;
    memcpy(&lamps, command->lamps, lamp_bytes);
    board_light(lamps & PADDLES_UP_TO(hello.paddles));
    if (tones)
        tune_play((const struct tone *)&command->lamps[lamp_bytes], tones, now_us);
}

void link_hear(const uint8_t *body, uint8_t length, uint32_t now_us)
{
    if (body[0] == CONNECT)
        open_session((const struct connect *)body, length, now_us);
    else if (body[0] == ACK && length == sizeof(struct ack))
        acknowledge((const struct ack *)body, now_us);
    else if (body[0] == COMMAND || body[0] == WIDE_COMMAND)
        obey((const struct command *)body, length, now_us);
}

static bool report_is_due(uint32_t now_us)
{
    if (session.sent && session.sent == session.queued && !before(now_us, session.resend_us))
        session.sent = 0;
    return session.owes_report || session.sent < session.queued ||
           now_us - spoke_us >= HEARTBEAT_US ||
           (session.uncovered && before(session.uncovered_us, debounce_horizon_us(now_us)));
}

/* The horizon may not pass an edge that a later report will carry. */
static uint32_t horizon_after_sent_us(uint32_t now_us)
{
    uint32_t horizon_us = debounce_horizon_us(now_us);
    for (uint8_t place = session.sent; place < session.queued; place++)
        if (before(queued(place)->time_us, horizon_us))
            horizon_us = queued(place)->time_us;
    return horizon_us;
}

static uint8_t write_report(struct report *report, uint32_t now_us)
{
    report->kind = REPORT;
    report->session = session.id;
    report->first = session.oldest + session.sent;
    report->next_command = session.next_command;
    session.owes_report = false;
    if (!session.sent)
        session.resend_us = now_us + RESEND_US;

    uint8_t count = 0;
    while (count < MOST_EDGES && session.sent < session.queued) {
        const struct packed_edge *edge = queued(session.sent++);
        report->edges[count++] = *edge;
        if (!session.uncovered || before(session.uncovered_us, edge->time_us))
            session.uncovered_us = edge->time_us;
        session.uncovered = true;
    }
    report->horizon_us = horizon_after_sent_us(now_us);
    if (before(session.uncovered_us, report->horizon_us))
        session.uncovered = false;
    return sizeof *report + count * sizeof(struct packed_edge);
}

uint8_t link_speak(uint8_t *body, uint32_t now_us)
{
    if (owes_hello || (!hello.nonce && now_us - spoke_us >= HELLO_US)) {
        owes_hello = false;
        spoke_us = now_us;
        memcpy(body, &hello, sizeof hello);
        return hello.nonce ? sizeof hello : IDLE_HELLO_BYTES;
    }
    if (!hello.nonce || !report_is_due(now_us))
        return 0;
    spoke_us = now_us;
    return write_report((struct report *)body, now_us);
}
