name: Three levels with one hero, the harbour
description: The shared hero boards a ferry after 4 s. From then on he must move after it does.
include: ../common/hero.yaml
duration: 10s
actors:
  - {name: PC, class: PlayerController}
  - {name: Hero, class: Hero, controller: PC}
  - {name: Ferry, class: Pawn}
events:
  - {time: 4s, do: add_dependency, target: Hero.Movement, depends_on: Ferry}
expect:
  - {order: [Ferry, Hero.Movement, Hero.Boom], from: 4s}
record: {detail: summary}
