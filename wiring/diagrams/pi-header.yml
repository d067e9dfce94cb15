# Paddles wired straight to a Raspberry Pi's header, with no microcontroller. All at 3.3 V.

connectors:
  Pi:
    <<: *board
    type: 40-pin header
    notes: "Never 5 V\n(pins 2 and 4)"
    pins: [1, 9, 11, 29, 13, 31, 15, 33, 16, 35, 18, 37, 22, 36, 38, 32, 5, 6]
    pinlabels: [3V3, GND, GPIO17, GPIO5, GPIO27, GPIO6, GPIO22, GPIO13,
      GPIO23, GPIO19, GPIO24, GPIO26, GPIO25, GPIO16, GPIO20, GPIO12, GPIO3, GND]
  Rails:
    <<: *plain
    type: Rails
    pins: ["+", G]
    pinlabels: [3.3 V, ground]
    notes: "Each filter: 220 Ω from pin to cable,\n3.3 kΩ from cable to 3.3 V,\n1 nF from pin to ground"
  Channel 1:
    <<: *seat1
    type: Channel 1
    pins: &pins [S, G1, L, G2]
    pinlabels: &parts [filter, ground rail, 330 Ω, ground rail]
  Channel 2: {<<: *seat2, type: Channel 2, pins: *pins, pinlabels: *parts}
  Channel 3: {<<: *seat3, type: Channel 3, pins: *pins, pinlabels: *parts}
  Channel 4: {<<: *seat4, type: Channel 4, pins: *pins, pinlabels: *parts}
  Channel 5: {<<: *seat5, type: Channel 5, pins: *pins, pinlabels: *parts}
  Channel 6: {<<: *seat6, type: Channel 6, pins: *pins, pinlabels: *parts}
  NEXT channel: {<<: *plain, type: NEXT channel, pins: [S, G], pinlabels: [filter, ground rail]}
  Piezo channel: {<<: *plain, type: Piezo channel, pins: [P, G], pinlabels: [220 Ω, ground rail]}
  Paddle 1: {<<: [*seat1, *paddle], type: Paddle 1 ● red}
  Paddle 2: {<<: [*seat2, *paddle], type: Paddle 2 ■ blue}
  Paddle 3: {<<: [*seat3, *paddle], type: Paddle 3 ▲ yellow}
  Paddle 4: {<<: [*seat4, *paddle], type: Paddle 4 ◆ green}
  Paddle 5: {<<: [*seat5, *paddle], type: Paddle 5 ★ purple}
  Paddle 6: {<<: [*seat6, *paddle], type: Paddle 6 ⬢ orange}
  NEXT: {<<: *plain, type: NEXT, pins: ["NO", COM], pinlabels: [button, button]}
  Piezo: {<<: *plain, type: Passive piezo, pins: [1, 2], pinlabels: [either leg, other leg]}
  Shutdown: {<<: *plain, type: Shutdown, pins: ["NO", COM], pinlabels: [button, button]}

cables:
  hookup:
    <<: *wires
    colors: [RD, BK, OG, BU, OG, BU, OG, BU, OG, BU, OG, BU, OG, BU, GY, GY, GY, BK]
  pair: {<<: *wires, colors: [GY, BK]}
  cable: *network_cable

connections:
  - [Pi: [1, 9], hookup: [1, 2], Rails: ["+", G]]
  - [Pi: [11, 29], hookup: [3, 4], Channel 1: [S, L]]
  - [Pi: [13, 31], hookup: [5, 6], Channel 2: [S, L]]
  - [Pi: [15, 33], hookup: [7, 8], Channel 3: [S, L]]
  - [Pi: [16, 35], hookup: [9, 10], Channel 4: [S, L]]
  - [Pi: [18, 37], hookup: [11, 12], Channel 5: [S, L]]
  - [Pi: [22, 36], hookup: [13, 14], Channel 6: [S, L]]
  - [Pi: [38], hookup: [15], NEXT channel: [S]]
  - [Pi: [32], hookup: [16], Piezo channel: [P]]
  - [Channel 1: [S, G1, L, G2], cable.: [1-4], Paddle 1: ["NO", COM, A, K]]
  - [Channel 2: [S, G1, L, G2], cable.: [1-4], Paddle 2: ["NO", COM, A, K]]
  - [Channel 3: [S, G1, L, G2], cable.: [1-4], Paddle 3: ["NO", COM, A, K]]
  - [Channel 4: [S, G1, L, G2], cable.: [1-4], Paddle 4: ["NO", COM, A, K]]
  - [Channel 5: [S, G1, L, G2], cable.: [1-4], Paddle 5: ["NO", COM, A, K]]
  - [Channel 6: [S, G1, L, G2], cable.: [1-4], Paddle 6: ["NO", COM, A, K]]
  - [NEXT channel: [S, G], pair.: [1, 2], NEXT: ["NO", COM]]
  - [Piezo channel: [P, G], pair.: [1, 2], Piezo: [1, 2]]
  - [Pi: [5, 6], hookup: [17, 18], Shutdown: ["NO", COM]]
