/* Slaptable's paddle unit: it reports edges and obeys lamp and tone commands, and knows no game.
 * The watchdog stays off, since the old Nano bootloader loops on its reset. */

#include "debounce.h"
#include "link.h"
#include "outputs.h"
#include "stamp.h"
#include "uart.h"

int main(void)
{
    outputs_start();
    uart_start();
    stamp_start();
    debounce_start(stamp_closed());

    for (;;) {
        stamp_watch(debounce_up());

        /* In this order, a paddle that is seen closed has had its stamp taken. */
        paddle_set closed = stamp_closed();
        uint32_t now_us = stamp_now_us();
        for (struct touch touch; stamp_take(&touch);)
            debounce_touch(touch.paddles, touch.time_us);
        debounce_poll(closed, now_us, link_queue);

        uart_poll(now_us);
        outputs_poll(now_us);
    }
}
