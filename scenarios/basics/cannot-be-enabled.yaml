description: |
  The lever enables two doors, and only one opens. StuckDoor can never tick, so enabling it
  does nothing. The cure is Door: it can tick, and merely starts disabled.
frames: 4
actors:
  - {name: Lever, tick: true}
  - {name: StuckDoor, tick: false}
  - {name: Door, tick: {start_enabled: false, group: PostPhysics}}
events:
  - {frame: 3, by: Lever, do: enable_tick, target: [StuckDoor, Door]}
expect:
  - {tick: StuckDoor, count: 0, enabled: false}
  - {tick: Door, frames: [3, 4], enabled: true}
  - {finding: event-unused, names: StuckDoor}
