description: |
  The cure for swing.yaml: deal the damage from the Timeline's Finished event, so that it waits for
  the sword however long the hit-stop lasts.
frames: 10
delta: 0.125
actors:
  - {name: Boss, components: [{name: Swing, timeline: {length: 0.45}}]}
  - {name: Damage, placed: false}
events:
  - {frame: 1, do: PlayFromStart, target: Boss.Swing}
  - {frame: 2, do: set_time_dilation, target: Boss, value: 0, for: 3}
  - {by: "Boss.Swing:Finished", do: spawn, target: Damage}
expect:
  - {actors: Damage, frame: 6, alive: 0}
  - {actors: Damage, frame: 7, alive: 1}
