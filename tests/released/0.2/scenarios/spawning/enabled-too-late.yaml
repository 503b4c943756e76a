description: |
  Switch enables two lamps. Something depends on Watched, so the frame has looked at it already,
  and it lights a frame later than Plain.
frames: 2
actors:
  - {name: Switch, tick: true}
  - {name: Plain, tick: {start_enabled: false}}
  - {name: Watched, tick: {start_enabled: false}}
  - {name: Moth, tick: {depends_on: Watched}}
events:
  - {frame: 1, by: Switch, do: enable_tick, target: [Plain, Watched]}
expect:
  - {tick: Plain, frames: [1, 2]}
  - {tick: Watched, frames: [2]}
