#include "uart.h"

#include <avr/io.h>

#include "frame.h"
#include "link.h"

#define BAUD 115200UL

static struct decoder decoder;
static uint8_t frame[FRAME_BYTES];
static uint8_t frame_length, sent;

void uart_start(void)
{
    UCSR0A = _BV(U2X0);
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UBRR0 = (F_CPU / 8 + BAUD / 2) / BAUD - 1; /* 2.1% fast, as on every 16 MHz Arduino */
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
}

/* Returns whether a frame was heard. The UART holds only 174 µs of bytes, so this is called again
 * after each CRC. A frame that still loses a byte is sent again, like any damaged one. */
static bool receive(uint32_t now_us)
{
    while (bit_is_set(UCSR0A, RXC0)) {
        uint8_t length = frame_feed(&decoder, UDR0);
        if (length) {
            link_hear(decoder.body, length, now_us);
            return true;
        }
    }
    return false;
}

void uart_poll(uint32_t now_us)
{
    if (receive(now_us))
        return;
    if (sent == frame_length) {
        uint8_t length = link_speak(&frame[FRAME_BODY], now_us);
        if (length) {
            frame_length = frame_seal(frame, length);
            sent = 0;
            receive(now_us);
        }
    }
    if (sent < frame_length && bit_is_set(UCSR0A, UDRE0))
        UDR0 = frame[sent++];
}
