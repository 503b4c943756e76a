description: |
  The fault: a hit-stop freezes the boss, and its swing, a Timeline, freezes with it. But the damage
  is on a timer, which an actor's time dilation does not slow. It lands while the sword is still up.
frames: 10
delta: 0.125
actors:
  - name: Boss
    timers: [{name: Damage, rate: 0.35, start: false}]
    components: [{name: Swing, timeline: {length: 0.45}}]
events:
  - {frame: 1, do: PlayFromStart, target: Boss.Swing}
  - {frame: 1, do: start_timer, target: "Boss:Damage"}
  - {frame: 2, do: set_time_dilation, target: Boss, value: 0, for: 3}
expect:
  - {tick: "Boss:Damage", frames: [4]}
  - {tick: "Boss.Swing:Finished", frames: [7]}
