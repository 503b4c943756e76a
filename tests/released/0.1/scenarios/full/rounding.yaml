description: |
  An interval of exactly two frames first waits three, because a cooldown must run out strictly
  (T4). An interval a little shorter is clear of the boundary. The dt is the real time between ticks.
frames: 8
delta: 0.25
actors:
  - {name: OnTheBoundary, tick: {interval: 0.5}}
  - {name: JustUnder, tick: {interval: 0.49}}
expect:
  - {tick: OnTheBoundary, frames: [1, 4, 6, 8]}
  - {tick: OnTheBoundary, frame: 4, dt: 0.75}
  - {tick: JustUnder, frames: [1, 3, 5, 7]}
