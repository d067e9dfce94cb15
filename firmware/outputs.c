#include "outputs.h"

#include <avr/io.h>
#include <string.h>

#include "pins.h"
#include "stamp.h"

enum { LOWEST_HZ = 31, HIGHEST_HZ = 10000 };

static struct tone tune[MOST_TONES];
static uint8_t tones, next_tone;
static bool playing;
static uint32_t tone_ends_us;
static uint16_t half_wave_ticks; /* 0 for silence */
static uint16_t flipped_ticks;

void outputs_start(void)
{
    DDRC = (EVERY_PADDLE >> 1) << BIT_OF(PIN_LAMP_1);
    DDRB = _BV(BIT_OF(PIN_PIEZO));
}

void outputs_light(paddle_set lamps)
{
    PORTC = ((lamps & EVERY_PADDLE) >> 1) << BIT_OF(PIN_LAMP_1);
}

void outputs_play(const struct tone *new_tune, uint8_t count, uint32_t now_us)
{
    memcpy(tune, new_tune, count * sizeof *tune);
    tones = count;
    next_tone = 0;
    tone_ends_us = now_us;
    playing = true;
}

static void begin_next_tone(void)
{
    half_wave_ticks = 0;
    PORTB &= ~_BV(BIT_OF(PIN_PIEZO));
    playing = next_tone < tones;
    if (!playing)
        return;
    const struct tone *tone = &tune[next_tone++];
    tone_ends_us += tone->duration_ms * 1000UL;
    if (tone->pitch_hz >= LOWEST_HZ && tone->pitch_hz <= HIGHEST_HZ)
        half_wave_ticks = 500000UL * TICKS_PER_US / tone->pitch_hz;
    flipped_ticks = stamp_ticks();
}

void outputs_poll(uint32_t now_us)
{
    if (playing && !before(now_us, tone_ends_us))
        begin_next_tone();
    if (half_wave_ticks && (uint16_t)(stamp_ticks() - flipped_ticks) >= half_wave_ticks) {
        flipped_ticks += half_wave_ticks;
        PINB = _BV(BIT_OF(PIN_PIEZO)); /* writing a 1 here flips the pin */
    }
}
