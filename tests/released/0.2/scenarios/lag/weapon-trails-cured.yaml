description: |
  The cure for weapon-trails, as lint suggests it: each rifle waits for its own soldier's animation.
frames: 2
actors:
  - name: Soldier
    count: 50
    components:
      - {name: Rifle, tick: {reads: self.hand, depends_on: self.Animation}}
      - {name: Animation, tick: {writes: self.hand}}
expect:
  - {order: [Soldier_0.Animation, Soldier_0.Rifle]}
record: {ticks: Soldier_0.*}
