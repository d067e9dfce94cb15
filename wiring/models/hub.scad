// The hub: an eight-sided box for the board. Six sides take a paddle's cable each, one takes the
// USB plug, and NEXT sits by the last. Millimetres, with the USB side towards -x.

include <shapes.scad>
use <seats.scad>

/* [Part] */
part = "assembly"; // [assembly, box, lid, board, fittings, facts]
// An Uno under a prototyping shield, or a Nano in sockets on a 50 x 70 mm perfboard
board = "uno"; // [uno, nano]

/* [Box] */
// Inside, from side to side
width = 116;
height = 38;
wall = 2.4;
lid_thickness = 2.4;

/* [Bought parts] */
button_diameter = 24;
// Below the lid, with its terminals
button_depth = 32;
piezo_diameter = 22;
piezo_height = 7;
// Between the centres of the perfboard's corner holes
perfboard_holes = [66, 46];

/* [Hidden] */
assert(board == "uno" || board == "nano", "board must be uno or nano");
uno = board == "uno";
board_z = wall + 5;
board_size = uno ? [68.6, 53.34] : [70, 50];
board_corner = [-width / 2 + (uno ? 6 : 3), -board_size.y / 2];
board_holes = uno
    ? [[13.97, 2.54], [15.24, 50.8], [66.04, 7.62], [66.04, 35.56]]
    : [for (x = [-1, 1], y = [-1, 1])
        (board_size + [x * perfboard_holes.x, y * perfboard_holes.y]) / 2];
usb_y = uno ? board_corner.y + 38 : 0;
usb_z = board_z + (uno ? 7.1 : 16.2);
button_x = width / 2 - button_diameter / 2 - 10;
seat_angles = [135, 90, 45, -45, -90, -135];  // clockwise from above, as play goes
lid_screws = [for (a = [22.5, 112.5, -22.5, -112.5]) (width / 2 + 1) * [cos(a), sin(a)]];

module octagon(across) rotate(22.5) circle(d = across / cos(22.5), $fn = 8);

module hub_box() {
    difference() {
        union() {
            difference() {
                linear_extrude(height) octagon(width + 2 * wall);
                translate([0, 0, wall]) linear_extrude(height) difference() {
                    octagon(width);
                    for (at = lid_screws) translate(at) octagon(9);
                }
            }
            for (at = board_holes) translate(board_corner + at) bore(uno ? 6 : 5, board_z);
        }
        for (at = board_holes) translate(concat(board_corner + at, 1))
            bore(uno ? m3_pilot : m2_pilot, board_z, 6);
        for (at = lid_screws) translate(concat(at, height - 10)) bore(m3_pilot, 11, 6);
        for (a = seat_angles) rotate(a) along_x([width / 2 - 1, 0, wall + 5])
            bore(cable_hole, wall + 2);
        translate([-width / 2, usb_y, usb_z]) cube([2 * wall + 2, 17, 15], center = true);
    }
}

module lid_shape(seat) {
    rotate(seat_angles[seat - 1]) translate([width / 2 - 13, 0]) rotate(90) seat_shape(seat, 17);
}

// As printed: its underside on z = 0.
module hub_lid() {
    linear_extrude(lid_thickness) difference() {
        octagon(width + 2 * wall);
        for (at = lid_screws) translate(at) octagon(m3_clear);
        translate([button_x, 0]) circle(d = button_diameter + 0.4, $fn = 32);
        for (i = [-1:1]) translate([-button_x + 4 * i, 0])
            square([1.8, 14 - 5 * abs(i)], center = true);
    }
    translate([0, 0, 1]) linear_extrude(lid_thickness - 1 + emboss)
        for (seat = [1:6]) lid_shape(seat);
}

// The room that the bought parts need. The stack is the Uno with its shield, or the perfboard with
// its Nano, and the parts on them.
module board_stack() translate(concat(board_corner, board_z)) cube(concat(board_size, 22.6));

module usb_plug() {
    translate([board_corner.x - 15, usb_y, usb_z]) cube([32, uno ? 15 : 13, uno ? 13 : 9], true);
}

module button() {
    translate([button_x, 0, height - button_depth])
        cylinder(d = button_diameter, h = button_depth + lid_thickness + 1, $fn = 16);
}

module piezo() {
    translate([-button_x, 0, height - piezo_height])
        cylinder(d = piezo_diameter, h = piezo_height, $fn = 12);
}

if (part == "box") hub_box();
if (part == "lid") hub_lid();
if (part == "board") { board_stack(); usb_plug(); }
if (part == "fittings") { button(); piezo(); }
if (part == "assembly") {
    color("SlateGray") hub_box();
    color("Ivory") translate([0, 0, height]) hub_lid();
}
if (part == "facts") echo([
    ["height", height], ["lid_screws", lid_screws], ["board_z", board_z],
    ["board_holes", [for (at = board_holes) board_corner + at]],
]);
