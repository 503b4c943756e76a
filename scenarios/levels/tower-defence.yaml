name: Tower defence
description: |
  A minute of play with a pause at 12 s. Four turrets fire without end, and a wave comes every 5 s.
  The waves follow the wall clock, so none is set to fall inside the pause.
duration: 60s
pauses: [{from: 12s, for: 3s}]
paused_intervals: stall
classes:
  Bullet: {tick: true, life_span: 2s}
  Grunt: {extends: Pawn, tick: {interval: 0.11s}, life_span: 8s}
  Turret:
    tick: {group: PostPhysics}
    timers: [{name: Fire, rate: 0.4s, loop: true}]
    events: [{by: "self:Fire", do: spawn, class: Bullet}]
actors:
  - {name: PC, class: PlayerController}
  - {name: Turret, class: Turret, count: 4}
  - {name: Boss, class: Grunt, tick: {interval: 0.26s}, life_span: 0}
events:
  - {time: 5s, every: 5s, do: spawn, class: Grunt, count: 10}
expect:
  - {tick: "Turret_0:Fire", count: {min: 141, max: 143}}  # 57 s of game time
  - {tick: Bullet_*, never: {from: 12s, to: 15s}}
  - {tick: PC, from: 12s, to: 15s, count: 180}
  - {finding: interval-spike, names: Grunt_*}  # A wave is spawned all at once.
record: {detail: summary}
