description: |
  Two guards are alerted in frame 3, and should check every 0.3 s in place of every 2.1 s. The
  running cooldown goes on, so Sleepy reacts seven frames late. The cure is `restart`.
frames: 10
delta: 0.25
actors:
  - {name: Sleepy, tick: {interval: 2.1}}
  - {name: Alert, tick: {interval: 2.1}}
events:
  - {frame: 3, do: set_interval, target: Sleepy, value: 0.3}
  - {frame: 3, do: set_interval, target: Alert, value: 0.3, restart: true}
expect:
  - {tick: Sleepy, frames: [1, 10], interval: 0.3}
  - {tick: Alert, frame: 4, dt: 0.75}
