description: |
  The fault: the camera was placed before the player, so it ticks first and shows where the
  player stood a frame ago. Nothing promises even this order. See camera-lag-cured.
frames: 2
actors:
  - {name: Camera, tick: true}
  - {name: Player, tick: true}
expect:
  - {order: [Camera, Player], allow_luck: true}
