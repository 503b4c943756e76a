description: |
  From engine 4.27, a tick with an interval stalls in a pause though it ticks when paused (T8).
  The cure is to tick every frame and count the time yourself, as Steady does.
frames: 8
delta: 0.25
paused_intervals: stall
pauses:
  - {from: 2, to: 6}
actors:
  - {name: Blink, tick: {interval: 0.6, when_paused: true}}
  - {name: Steady, tick: {when_paused: true}}
expect:
  - {tick: Blink, frames: [1, 8]}
  - {tick: Blink, frame: 8, dt: 1.75}
  - {tick: Steady, count: 8}
