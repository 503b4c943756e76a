description: |
  The fault: a rifle is attached to the hero's mesh in play. That orders the rifle's mesh, but never the
  rifle actor's own tick, which aims from the hand by luck alone, as `ticksim lint` says. See
  weapon-pickup-cured.
frames: 3
actors:
  - {name: Rifle, tick: {reads: Hero.hand}, components: [{name: Mesh, class: SkeletalMeshComponent}]}
  - {name: Hero, class: Character, components: [{name: Mesh, tick: {writes: self.hand}}]}
events:
  - {frame: 1, do: attach, target: Rifle.Mesh, parent: Hero.Mesh}
expect:
  - {order: [Hero.Mesh, Rifle.Mesh]}
  - {order: [Hero.Mesh, Rifle], allow_luck: true}
  - {finding: order-by-luck, names: [Rifle, Hero.hand]}
