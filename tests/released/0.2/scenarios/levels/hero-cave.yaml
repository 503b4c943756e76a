name: Three levels with one hero, the cave
description: Here the shared hero carries a torch and heals more slowly. All else is as his class has it.
include: ../common/hero.yaml
duration: 10s
actors:
  - {name: PC, class: PlayerController}
  - name: Hero
    class: Hero
    controller: PC
    components: [{name: Torch, class: ParticleSystemComponent, attach_to: Mesh}]
    timers: [{name: Heal, rate: 3s}]
expect:
  - {order: [Hero.Mesh, Hero.Torch]}
  - {tick: "Hero:Heal", count: 3}
record: {detail: summary}
