# The unit without solder: an Uno, a breadboard and arcade buttons.
# The holes are those of channel_layout.py.

connectors:
  Arduino:
    <<: *board
    type: Uno
    pins: [5V, GND, D2, A0, D3, A1, D4, A2, D5, A3, D6, A4, D7, A5, D8, D9]
    pinlabels: [power, ground, paddle 1, lamp 1, paddle 2, lamp 2, paddle 3, lamp 3,
      paddle 4, lamp 4, paddle 5, lamp 5, paddle 6, lamp 6, NEXT, piezo]
  Rails: {<<: *plain, type: Rails, pins: ["+", G], pinlabels: [top red rail (column 30), bottom blue rail (column 30)]}
  Channel 1:
    <<: *seat1
    type: Channel 1
    pins: [S, G, L]
    pinlabels: [hole c2 · filter · hole h2, blue rail, hole h4 · 470 Ω · LED]
  Channel 2:
    <<: *seat2
    type: Channel 2
    pins: [S, G, L]
    pinlabels: [hole c6 · filter · hole h6, blue rail, hole h8 · 470 Ω · LED]
  Channel 3:
    <<: *seat3
    type: Channel 3
    pins: [S, G, L]
    pinlabels: [hole c10 · filter · hole h10, blue rail, hole h12 · 470 Ω · LED]
  Channel 4:
    <<: *seat4
    type: Channel 4
    pins: [S, G, L]
    pinlabels: [hole c14 · filter · hole h14, blue rail, hole h16 · 470 Ω · LED]
  Channel 5:
    <<: *seat5
    type: Channel 5
    pins: [S, G, L]
    pinlabels: [hole c18 · filter · hole h18, blue rail, hole h20 · 470 Ω · LED]
  Channel 6:
    <<: *seat6
    type: Channel 6
    pins: [S, G, L]
    pinlabels: [hole c22 · filter · hole h22, blue rail, hole h24 · 470 Ω · LED]
  NEXT channel:
    <<: *plain
    type: NEXT channel
    pins: [S, G]
    pinlabels: [hole c26 · filter · hole h26, blue rail]
  Piezo: {<<: *plain, type: Passive piezo, pins: [P], pinlabels: [hole h28 · 220 Ω · piezo]}
  Paddle 1:
    <<: *seat1
    type: Paddle 1 ● red
    pins: &pins ["NO", COM]
    pinlabels: &button [arcade button, arcade button]
  Paddle 2: {<<: *seat2, type: Paddle 2 ■ blue, pins: *pins, pinlabels: *button}
  Paddle 3: {<<: *seat3, type: Paddle 3 ▲ yellow, pins: *pins, pinlabels: *button}
  Paddle 4: {<<: *seat4, type: Paddle 4 ◆ green, pins: *pins, pinlabels: *button}
  Paddle 5: {<<: *seat5, type: Paddle 5 ★ purple, pins: *pins, pinlabels: *button}
  Paddle 6: {<<: *seat6, type: Paddle 6 ⬢ orange, pins: *pins, pinlabels: *button}
  NEXT: {<<: *plain, type: NEXT, pins: *pins, pinlabels: *button}

cables:
  hookup:
    <<: *wires
    colors: [RD, BK, OG, BU, OG, BU, OG, BU, OG, BU, OG, BU, OG, BU, GY, GY]
  lead: {<<: *wires, type: 'push-on leads, twisted', colors: [OG, WHOG]}

connections:
  - [Arduino: [5V, GND], hookup: [1, 2], Rails: ["+", G]]
  - [Arduino: [D2, A0], hookup: [3, 4], Channel 1: [S, L]]
  - [Arduino: [D3, A1], hookup: [5, 6], Channel 2: [S, L]]
  - [Arduino: [D4, A2], hookup: [7, 8], Channel 3: [S, L]]
  - [Arduino: [D5, A3], hookup: [9, 10], Channel 4: [S, L]]
  - [Arduino: [D6, A4], hookup: [11, 12], Channel 5: [S, L]]
  - [Arduino: [D7, A5], hookup: [13, 14], Channel 6: [S, L]]
  - [Arduino: [D8], hookup: [15], NEXT channel: [S]]
  - [Arduino: [D9], hookup: [16], Piezo: [P]]
  - [Channel 1: [S, G], lead.: [1, 2], Paddle 1: ["NO", COM]]
  - [Channel 2: [S, G], lead.: [1, 2], Paddle 2: ["NO", COM]]
  - [Channel 3: [S, G], lead.: [1, 2], Paddle 3: ["NO", COM]]
  - [Channel 4: [S, G], lead.: [1, 2], Paddle 4: ["NO", COM]]
  - [Channel 5: [S, G], lead.: [1, 2], Paddle 5: ["NO", COM]]
  - [Channel 6: [S, G], lead.: [1, 2], Paddle 6: ["NO", COM]]
  - [NEXT channel: [S, G], lead.: [1, 2], NEXT: ["NO", COM]]
