description: |
  Equal intervals that start together land on the same frames, and make a spike. The cure is
  `stagger_frames`, whose price is that some copies start a few frames late.
frames: 8
delta: 0.125
actors:
  - {name: Herd, count: 4, tick: {interval: 0.49}}
  - {name: Spread, count: 4, tick: {interval: 0.49, stagger_frames: 4}}
expect:
  - {tick: Herd_*, frames: [1, 5], count: 8}
  - {tick: Spread_*, max_per_frame: 1, count: 8}
  - {tick: Spread_3, frames: [4, 8]}
