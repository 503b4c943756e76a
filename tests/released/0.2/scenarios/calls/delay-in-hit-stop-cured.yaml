description: |
  The cure for delay-in-hit-stop: a global time dilation does slow a Delay, so the recovery waits out
  the hit-stop. Its price is that everything else stops too.
frames: 10
delta: 0.125
actors:
  - {name: Fighter, tick: true, delays: [{name: Recover, duration: 0.5}]}
events:
  - {frame: 1, do: start_delay, target: "Fighter:Recover"}
  - {frame: 2, do: set_time_dilation, value: 0.01, for: 0.5s}
expect:
  - {tick: "Fighter:Recover", frames: [8]}
