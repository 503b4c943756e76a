description: |
  Two cures for camera-lag, each of which guarantees the order: a dependency, or a
  later group.
frames: 2
actors:
  - {name: LateCamera, tick: {group: PostUpdateWork}}
  - {name: Camera, tick: {depends_on: Player}}
  - {name: Player, tick: true}
expect:
  - {order: [Player, Camera]}
  - {order: [Player, LateCamera]}
