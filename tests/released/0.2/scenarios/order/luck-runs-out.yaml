description: |
  Player has always ticked before Camera, by luck. A cut scene disables and enables both, they
  take each other's slots, and the camera lags from then on.
frames: 3
actors:
  - {name: Player, tick: true}
  - {name: Camera, tick: true}
events:
  - {frame: 2, do: disable_tick, target: [Player, Camera]}
  - {frame: 3, do: enable_tick, target: [Player, Camera]}
expect:
  - {order: [Player, Camera], frame: 1, allow_luck: true}
  - {order: [Camera, Player], frame: 3, allow_luck: true}
