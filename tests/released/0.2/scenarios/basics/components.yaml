description: |
  A component has a tick of its own. It defaults to DuringPhysics, does not wait for its
  owner, and runs on when the owner's tick is disabled. An extra tick adds a second one.
frames: 3
actors:
  - name: Turret
    tick: {group: PostPhysics}
    extra_ticks:
      - {name: Aim}
    components:
      - {name: Sensor, tick: true}
      - {name: Barrel, tick: {depends_on: self}} # This one asks to wait.
events:
  - {frame: 3, do: disable_tick, target: Turret}
expect:
  - {order: ["Turret:Aim", Turret.Sensor, Turret, Turret.Barrel]}
  - {tick: Turret, frames: [1, 2]}
  - {tick: Turret.Sensor, count: 3, group: DuringPhysics}
  - {tick: Turret.Barrel, frame: 3, group: DuringPhysics}
