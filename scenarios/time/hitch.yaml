description: |
  A two-second hitch counts as 0.4 s. An interval never ticks twice in a frame, so it pays its
  debt one frame at a time.
frames: 6
delta: [0.02, 2.0, 0.02, 0.02, 0.02, 0.02]
actors:
  - {name: Player, tick: true}
  - {name: Radar, tick: {interval: 0.15}}
expect:
  - {tick: Player, frame: 2, dt: 0.4}
  - {tick: Radar, frames: [1, 2, 3, 5]}
  - {finding: delta-clamped}
