description: |
  A prerequisite that does not tick passes nothing on. Once Arm is disabled, Hand no longer
  follows Body. The cure is Glove, which names Body as well.
frames: 2
actors:
  - {name: Hand, tick: {depends_on: Arm}}
  - {name: Glove, tick: {depends_on: [Arm, Body]}}
  - {name: Arm, tick: {depends_on: Body}}
  - {name: Body, tick: {group: PostPhysics}}
events:
  - {frame: 2, do: disable_tick, target: Arm}
expect:
  - {order: [Body, Arm, Hand], frame: 1}
  - {order: [Hand, Body], frame: 2}
  - {order: [Body, Glove]}
