description: |
  The fault: each soldier's rifle is placed from the hand before the animation has moved it, so it
  trails by a frame. `ticksim lint` gives one finding for all fifty. See weapon-trails-cured.
frames: 2
actors:
  - name: Soldier
    count: 50
    components:
      - {name: Rifle, tick: {reads: self.hand}}
      - {name: Animation, tick: {writes: self.hand}}
expect:
  - {order: [Soldier_0.Rifle, Soldier_0.Animation], allow_luck: true}
  - {finding: stale-read, names: Soldier_*.Rifle}
record: {ticks: Soldier_0.*}
