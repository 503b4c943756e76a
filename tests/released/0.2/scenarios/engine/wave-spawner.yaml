description: |
  A looping timer fires two bullets a wave, and each expires after its life span. The frame
  that starts a timer never counts. What a timer spawns first ticks in LastDemotable.
frames: 12
delta: 0.25
actors:
  - name: Spawner
    timers:
      - {name: Wave, rate: 0.75, loop: true, first_delay: 0.1}
      - {name: CeaseFire, rate: 1.6}
  - name: Bullet
    count: 6
    placed: false
    life_span: 0.6
    components:
      - {name: Flight, kind: movement}
events:
  - {by: "Spawner:Wave", do: spawn, target: Bullet_*, count: 2}
  - {by: "Spawner:CeaseFire", do: clear_timer, target: "self:Wave"}
expect:
  - {tick: "Spawner:Wave", frames: [2, 5, 8]}
  - {tick: Bullet_0.Flight, frames: [2, 3, 4, 5]}
  - {tick: Bullet_0.Flight, frame: 2, group: LastDemotable}
  - {actors: Bullet_*, frame: 5, alive: 2}
  - {actors: Bullet_*, alive: 0}
