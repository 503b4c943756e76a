name: Three levels with one hero, the village
description: The hero comes from a shared file, and villagers watch him from the same frame.
include: ../common/hero.yaml
duration: 10s
actors:
  - {name: PC, class: PlayerController}
  - {name: Hero, class: Hero, controller: PC}
  - name: Villager
    class: Pawn
    count: 12
    tick: {interval: 0.26s, stagger_frames: 16, depends_on: Hero}
expect:
  - {order: [PC, Hero.Movement, Hero.Mesh, Hero.Sword]}
  - {order: [Hero, Villager_*]}
record: {detail: summary}
