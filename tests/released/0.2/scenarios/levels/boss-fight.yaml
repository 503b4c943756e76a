name: Boss fight
description: |
  A fight that must play the same at 30, 60 and 144 fps. The slam is on a timer, which keeps its
  count at any frame rate. The boss thinks on a tick interval, which the hit-stop stretches.
duration: 20s
fps: [30, 60, 144]
classes:
  Shockwave: {tick: true, life_span: 1s}
actors:
  - {name: PC, class: PlayerController}
  - {name: Hero, class: Character, controller: PC}
  - name: Boss
    class: Pawn
    tick: {interval: 0.26s, depends_on: Hero}
    timers: [{name: Slam, rate: 2.3s, loop: true}]
events:
  - {by: "Boss:Slam", do: spawn, class: Shockwave, count: 3}
  - {time: 8s, do: set_time_dilation, value: 0.05, for: 150ms}
  - {time: 12s, do: set_interval, target: Boss, value: 0.13s}
expect:
  - {tick: "Boss:Slam", count: 8}
  - {order: [Hero, Boss]}
  - {tick: Boss, to: 8s, count: {min: 30, max: 32}}
  - {tick: Boss, from: 13s, dt: {min: 0.09, max: 0.17}}
  - {tick: Hero, count: 2880, variants: [144fps]}
record: {detail: summary}
