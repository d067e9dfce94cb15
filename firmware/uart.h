/* The serial port. It is polled, so traffic never delays a stamp. */
#pragma once

#include <stdint.h>

void uart_start(void);

/* Moves the bytes that are ready, between the port and the link. */
void uart_poll(uint32_t now_us);
