description: |
  A late end group lets a tick overlap the groups in between, so they are no longer sure to come
  after it. Sparks follows Animation only by luck; Sword depends on it, and Hud starts after
  its end group.
frames: 1
actors:
  - {name: Animation, tick: {group: PrePhysics, end_group: PostPhysics}}
  - {name: Sparks, tick: {group: PostPhysics}}
  - {name: Sword, tick: {group: PostPhysics, depends_on: Animation}}
  - {name: Hud, tick: {group: PostUpdateWork}}
expect:
  - {order: [Animation, Sparks], allow_luck: true}
  - {order: [Animation, Sword]}
  - {order: [Animation, Hud]}
