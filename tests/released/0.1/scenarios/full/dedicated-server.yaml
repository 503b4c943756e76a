description: |
  On a dedicated server a cosmetic tick never registers (T2), so an order that went through it is
  lost: Hitbox no longer waits for Animation's late group.
frames: 1
dedicated_server: true
actors:
  - {name: Animation, tick: {group: PostPhysics, on_dedicated_server: false}}
  - {name: Hitbox, tick: {depends_on: Animation}}
expect:
  - {tick: Animation, count: 0}
  - {tick: Hitbox, frame: 1, group: PrePhysics}
