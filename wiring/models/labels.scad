// Captions for the pictures. They always face the camera.

ink = "#1f2933";

// A line from the point `at` to its words, `offset` away as the camera sees it.
module label(words, at, offset, size = 4) {
    color(ink) translate(at) rotate($vpr) translate([0, 0, 120]) linear_extrude(0.01) {
        circle(size / 6, $fn = 12);
        hull() for (end = [[0, 0], offset]) translate(end) circle(size / 26, $fn = 8);
        sideways = abs(offset.x) > abs(offset.y);
        translate(offset + (sideways ? [sign(offset.x), 0] : [0, sign(offset.y)]) * size * 0.6)
            text(words, size, "DejaVu Sans", $fn = 16,
                halign = !sideways ? "center" : offset.x > 0 ? "left" : "right",
                valign = sideways ? "center" : offset.y > 0 ? "baseline" : "top");
    }
}
