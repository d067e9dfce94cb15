// Pictures of the paddle, drawn from the exported STLs. Choose one with `scene`.

include <paddle.scad>
include <labels.scad>

part = "none";
scene = "paddle-parts";

$vpr = scene == "paddle-parts" ? [56, 0, 24] : [90, 0, 0];
$vpt = [40, -8, 50];
$vpd = scene == "paddle-parts" ? 520 : 380;

grey = "#aab4c0";
steel = "#d5dae0";

module printed(name) import(str("../stl/", name, ".stl"), convexity = 8);

module paddle(seat) {
    color(grey) printed("base");
    color(steel) hinge_screw();
    color(seat_colour(seat)) lamp();
    hinged(lift) painted_hand(seat);
}

// With a change of filament where the shape begins.
module painted_hand(seat) {
    color(seat_colour(seat)) printed(str("hand-", seat));
    color("White") badge(seat, margin = 0.03);
}

module switch(lever_z) {
    color("#23272e") intersection() {
        switch_body();
        box([0, 99], [-9, 9], [holes_z + switch_bottom, top_z]);
    }
    color("Goldenrod") scale([1, 0.95, 1]) translate([0, 0, -0.01]) intersection() {
        switch_body();
        box([0, 99], [-9, 9], [0, holes_z + switch_bottom]);
    }
    color("#7b8794") {
        hull() for (at = [[switch_x + 1.5, holes_z + switch_top], [screw_x + 2, lever_z - 0.4]])
            translate([at[0], -1.8, at[1]]) cube([0.3, 3.6, 0.4]);
        for (x = [0, hole_spacing])
            along_y([first_hole_x + x, -switch_width / 2 - 1.5, holes_z])
                cylinder(d = 3.6, h = 1.5, $fn = 16);
    }
}

module spring(length) {
    color("#616e7c") translate([spring_x, 0, spring_floor])
        for (a = [0:30:7 * 360 - 30]) hull() for (b = [a, a + 30])
            rotate(b) translate([spring_diameter / 2 - 0.4, 0, 0.4 + (length - 0.8) * b / 2520])
                sphere(0.45, $fn = 6);
}

module set_screw() {
    color("Goldenrod") translate([screw_x, 0, -screw_reach])
        cylinder(d = 3, h = set_screw_length, $fn = 16);
}

module parts_scene(rise = 66) {
    color(grey) printed("base");
    color(steel) translate([0, -62, 0]) hinge_screw();
    color(seat_colour(1)) lamp();
    switch(holes_z + 12.5);
    spring(spring_length);
    translate([0, 0, stop_z + rise]) { painted_hand(1); translate([0, 0, 22]) set_screw(); }
    label("Hand", [105, 34, stop_z + rise + thickness], [22, 16]);
    label("Set screw", [screw_x, 0, stop_z + rise + 25], [-12, 16]);
    label("Lamp", [lamp_x, 0, top_z + 2], [-22, 10]);
    label("Hinge screw", [0, -80, hinge_z], [-8, -16]);
    label("Switch", [switch_x + 10, -3, holes_z + 4], [-16, -42]);
    label("Spring", [spring_x, 0, stop_z + 3], [68, 26]);
    label("Base: its top is the hard stop", [98, -36, stop_z], [-4, -32]);
}

// A part cut along the middle, with its outline in a paler shade behind.
module cut(colour, pale) {
    color(colour) rotate([90, 0, 0]) linear_extrude(0.1)
        projection(cut = true) rotate([-90, 0, 0]) children();
    color(pale) translate([0, 20, 0]) rotate([90, 0, 0]) linear_extrude(0.1)
        projection() rotate([-90, 0, 0]) children();
}

module section(angle) {
    translate([0, 1, 0]) cut("#a3afbd", "White") printed("base");
    hinged(angle) { cut("#5c9dff", "#d8e6fd") printed("hand-2"); set_screw(); }
    color("White") along_y([0, -1, hinge_z]) cylinder(d = 3, h = 2, $fn = 16);
    color(seat_colour(2)) lamp();
    switch(stop_z - screw_reach + screw_x * sin(angle));
    spring(stop_z + spring_socket + spring_x * sin(angle) - spring_floor);
}

module section_scene() {
    translate([0, 0, 58]) {
        section(lift);
        label("At rest: the tail is down", [-tail + 1, 0, stop_z - 1], [-2, 21], 3);
        label("Hinge", [0, 0, hinge_z], [13, 16], 3);
        label("Set screw", [screw_x, 0, stop_z + 5], [0, 15], 3);
        label("Spring", [spring_x, 0, stop_z + 2], [9, 18], 3);
        label("Cable", [cuff_back + 2, 0, foot + 5], [0, -12], 3);
    }
    section(0);
    label("Pressed: the hand lies on the base", [104, 0, stop_z], [-2, 16], 3);
    label(str("The lever is ", past_click, " mm past its click"),
        [screw_x, 0, stop_z - screw_reach], [22, -24], 3);
    label("Tunnel for the switch's pair", [-5, 0, foot + 3], [-9, -11.5], 3);
}

if (scene == "paddle-parts") parts_scene();
if (scene == "paddle-section") section_scene();
