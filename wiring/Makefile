# Rebuilds the diagrams, STLs and pictures from their sources: `make -C wiring`.
# Needs Debian's openscad, graphviz, ngspice, xvfb and imagemagick, and Python's wireviz and
# schemdraw. `make -C wiring filter` prints the input filter's timings.

PYTHON ?= $(firstword $(wildcard $(CURDIR)/../.venv/bin/python) python3)
OUT ?= .

HANDS := $(foreach seat,1 2 3 4 5 6,$(OUT)/stl/hand-$(seat).stl)
STLS := $(HANDS) $(addprefix $(OUT)/stl/,base.stl hub-uno.stl hub-nano.stl hub-lid.stl)
HARNESSES := $(addprefix $(OUT)/pictures/,soldered.svg breadboard.svg pi-header.svg)
DRAWINGS := $(addprefix $(OUT)/pictures/,channel.svg layout.svg)
PADDLE_SCENES := $(addprefix $(OUT)/pictures/,paddle-parts.png paddle-section.png)
HUB_SCENES := $(addprefix $(OUT)/pictures/,hub.png table.png)

SHARED := models/shapes.scad models/seats.scad
EXPORT = openscad --quiet --hardwarnings --export-format binstl -o $@

.PHONY: all diagrams stls scenes filter
.DELETE_ON_ERROR:

all: diagrams stls scenes
diagrams: $(HARNESSES) $(DRAWINGS)
stls: $(STLS)
scenes: $(PADDLE_SCENES) $(HUB_SCENES)

filter:
	@ngspice -b filter.cir | grep '^figure'

$(HARNESSES): $(OUT)/pictures/%.svg: diagrams/%.yml diagrams/common.yml | $(OUT)/pictures
	$(PYTHON) -m wireviz.wv_cli --format s --prepend diagrams/common.yml --output-dir $(@D) $<

$(DRAWINGS): $(OUT)/pictures/%.svg: diagrams/%.py | $(OUT)/pictures
	$(PYTHON) $< $@

$(HANDS): $(OUT)/stl/hand-%.stl: models/paddle.scad $(SHARED) | $(OUT)/stl
	$(EXPORT) -D 'part="hand"' -D seat=$* $<

$(OUT)/stl/base.stl: models/paddle.scad $(SHARED) | $(OUT)/stl
	$(EXPORT) -D 'part="base"' $<

$(OUT)/stl/hub-lid.stl: models/hub.scad $(SHARED) | $(OUT)/stl
	$(EXPORT) -D 'part="lid"' $<

$(OUT)/stl/hub-%.stl: models/hub.scad $(SHARED) | $(OUT)/stl
	$(EXPORT) -D 'part="box"' -D 'board="$*"' $<

# Captions need a flat view; the table looks better in perspective.
PROJECTION = $(if $(filter table,$*),perspective,ortho)

$(PADDLE_SCENES): models/paddle-scenes.scad
$(HUB_SCENES): models/hub-scenes.scad models/paddle-scenes.scad

# Drawn at twice the size, since OpenSCAD does not smooth edges.
$(PADDLE_SCENES) $(HUB_SCENES): $(OUT)/pictures/%.png: models/labels.scad $(STLS) | $(OUT)/pictures
	xvfb-run -a openscad --quiet --colorscheme Nature --imgsize 3000,2200 \
		--projection $(PROJECTION) -D 'scene="$*"' -o $@ $(firstword $(filter %-scenes.scad,$^))
	convert $@ -trim +repage -bordercolor '#fafafa' -border 60 -resize 50% -strip $@

$(OUT)/pictures $(OUT)/stl:
	mkdir -p $@
