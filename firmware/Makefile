# Builds slaptable.hex with Debian's gcc-avr and avr-libc.

HEX ?= slaptable.hex
BUILD ?= build

SOURCES := $(sort $(wildcard *.c *.S))
FLAGS := -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -O2 -flto -Wall -Wextra -Werror

$(HEX): $(BUILD)/slaptable.elf
	avr-objcopy -O ihex -j .text -j .data $< $@
	avr-size $<

$(BUILD)/slaptable.elf: $(SOURCES) $(wildcard *.h) Makefile
	mkdir -p $(BUILD)
	avr-gcc $(FLAGS) $(SOURCES) -o $@

.PHONY: clean
clean:
	rm -rf $(BUILD)
