// Pictures of the hub and the whole table, drawn from the exported STLs. Choose one with `scene`.

include <hub.scad>
include <labels.scad>
use <paddle-scenes.scad>

part = "none";
scene = "table";

$vpr = scene == "table" ? [44, 0, 0] : [48, 0, -38];
$vpt = scene == "table" ? [0, -25, 0] : [0, 0, 60];
$vpd = scene == "table" ? 1520 : 560;

module lid() {
    color("#e9e4d8") printed("hub-lid");
    for (seat = [1:6]) color(seat_colour(seat)) translate([0, 0, lid_thickness + 0.02])
        linear_extrude(emboss) offset(0.03) lid_shape(seat);
    color("#23272e") translate([button_x, 0, 1]) cylinder(d = button_diameter + 3, h = 4.5, $fn = 48);
    color("White") translate([button_x, 0, 1]) cylinder(d = button_diameter - 3, h = 7.5, $fn = 48);
}

module uno_with_shield() {
    color("#0f7c8a") cube(concat(board_size, 1.6));
    color("Silver") box([-6, 10], 38 * [1, 1] + [-6, 6], [1.6, 12.4]);
    color("#23272e") for (y = [1.3, 49.5]) box([20, 65], [y, y + 2.5], [1.6, 12.6]);
    color("#2f7d4f") box([12, board_size.x], [0, board_size.y], [12.6, 14.2]);
    for (seat = [0:6], y = [12, 24, 36]) color("BurlyWood")
        along_y([19 + 7 * seat, y, 15.4]) cylinder(d = 2.4, h = 6.3, $fn = 12);
}

module hub_scene(rise = 84) {
    color("#aab4c0") printed("hub-uno");
    translate(concat(board_corner, board_z)) uno_with_shield();
    translate([0, 0, height + rise]) lid();
    label("NEXT", [button_x, 0, height + rise + 8], [26, 20]);
    label("Slots over the piezo", [-button_x, 0, height + rise + 2], [-34, -4]);
    label("USB", [-width / 2 - wall, usb_y, usb_z - 4], [-20, -8]);
    label("Uno and shield", [-14, 8, board_z + 15], [-62, 24]);
    label("One cable hole for each seat", [0, -width / 2 - wall, wall + 5], [6, -18]);
}

module table_scene(reach = 168) {
    color("#1d6b4a") translate([0, 0, -8]) cylinder(r = 350, h = 8, $fn = 120);
    color("#aab4c0") printed("hub-uno");
    translate([0, 0, height]) lid();
    for (seat = [1:6]) {
        around = 210 - 60 * seat;
        rotate(around) translate([reach, 0, 0]) paddle(seat);
        side = seat_angles[seat - 1];
        path = [[side, width / 2], [side, width / 2 + 14], [around, reach - 64], [around, reach - 44]];
        color("#e9e4d8") for (i = [0:2]) hull() for (at = [path[i], path[i + 1]])
            rotate(at[0]) translate([at[1], 0, 7.5]) sphere(2.8, $fn = 12);
    }
}

if (scene == "hub") hub_scene();
if (scene == "table") table_scene();
