# Put in front of each harness by the Makefile.

options:
  fontname: Helvetica
  color_mode: full
  bgcolor_connector: "#ffffff"
  bgcolor_cable: "#f4f5f7"
  bgcolor_bundle: "#f4f5f7"

tweak:
  override:
    graph: {ranksep: "1.5", nodesep: "0.15", pad: "0.25", splines: line}

templates:
  - &box {show_pincount: false, show_name: false}
  - &board {<<: *box, show_name: true, bgcolor_title: "#cfe8ec"}
  - &plain {<<: *box, bgcolor: "#e4e7eb"}
  - &wires {category: bundle, show_name: false, show_wirecount: false, show_wirenumbers: false}
  - &seat1 {<<: *box, bgcolor: "#fbd9da"}
  - &seat2 {<<: *box, bgcolor: "#d8e6fd"}
  - &seat3 {<<: *box, bgcolor: "#fdf3cd"}
  - &seat4 {<<: *box, bgcolor: "#d6ede2"}
  - &seat5 {<<: *box, bgcolor: "#ebdffa"}
  - &seat6 {<<: *box, bgcolor: "#fde6d2"}
  - &paddle
    pins: ["NO", COM, A, K]
    pinlabels: [switch, switch, "LED, long leg", "LED, short leg"]
  - &network_cable
    show_name: false
    show_wirecount: false
    show_wirenumbers: false
    type: two twisted pairs
    colors: [OG, WHOG, BU, WHBU]
