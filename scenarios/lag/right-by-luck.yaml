description: |
  Nothing lags here, but only because Player was placed first. Lint reports it, and
  `ticksim run --shuffle 2` shows another order that the engine is free to choose.
frames: 2
actors:
  - {name: Player, tick: {writes: self.location}}
  - {name: Camera, tick: {reads: Player.location}}
expect:
  - {order: [Player, Camera], allow_luck: true}
  - {finding: order-by-luck, names: Camera}
