description: |
  The fault: a hit-stop slows the fighter with its own time dilation, but a Delay ignores that. The
  recovery ends after 0.5 s, while the fighter still hangs in the air. See delay-in-hit-stop-cured.
frames: 10
delta: 0.125
actors:
  - {name: Fighter, tick: true, delays: [{name: Recover, duration: 0.5}]}
events:
  - {frame: 1, do: start_delay, target: "Fighter:Recover"}
  - {frame: 2, do: set_time_dilation, target: Fighter, value: 0.01, for: 0.5s}
expect:
  - {tick: "Fighter:Recover", frames: [4]}
  - {tick: Fighter, frame: 4, dt: 0.00125}
