description: |
  The cure for gun.yaml: a looping timer keeps its overshoot, so one rate holds on every machine.
duration: 10s
fps: [30, 144]
record: summary
actors:
  - {name: Rifle, timers: [{name: Shot, rate: 0.086, loop: true}]}
expect:
  - {tick: "Rifle:Shot", per_second: 11.6}
