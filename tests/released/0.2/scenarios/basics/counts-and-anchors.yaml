description: |
  Many actors in few lines: `count` makes copies, `#` pairs them off, `*` matches them all, and
  an anchor shares settings.
frames: 2
x-late: &late {group: PostPhysics, interval: 0.5}
actors:
  - {name: Sword, count: 2, tick: {depends_on: "Knight_#"}}
  - {name: Knight, count: 2, tick: true}
  - {name: Map, tick: *late}
  - {name: Referee, tick: {<<: *late, interval: 0, depends_on: Sword_*}}
expect:
  - {order: [Knight_1, Sword_1]}
  - {order: [Sword_*, Referee]}
  - {tick: Map, frames: [1]}
  - {tick: Referee, frames: [1, 2], group: PostPhysics}
