description: |
  Two that read each other cannot both go second. The guard aims at where the player was a frame
  ago, which is meant, so `allow` accepts that one finding and no other.
frames: 2
actors:
  - {name: Guard, tick: {reads: Player.location, writes: self.aim}}
  - {name: Player, tick: {depends_on: Guard, reads: Guard.aim, writes: self.location}}
allow:
  - {code: stale-read, names: [Guard, Player.location], reason: The player gets a frame to dodge.}
expect:
  - {order: [Guard, Player]}
