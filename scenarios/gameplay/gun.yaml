description: |
  The fault: a rifle for 700 rounds a minute sets its timer anew after each shot, and so loses what
  each frame overshot. It fires 600 a minute at 30 fps, and about 660 at 144.
duration: 10s
fps: [30, 144]
record: summary
actors:
  - {name: Rifle, timers: [{name: Shot, rate: 0.086}]}
events:
  - {by: "Rifle:Shot", do: SetTimer, target: "Rifle:Shot"}
expect:
  - {tick: "Rifle:Shot", per_second: 10, variants: 30fps}
  - {tick: "Rifle:Shot", per_second: 11.08, variants: 144fps}
  - {finding: loses-time}
