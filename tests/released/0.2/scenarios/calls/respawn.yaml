description: |
  The fault: the camera rig was told to wait for the first hero only. Possessing orders the new hero
  after its controller, but the rig now ticks before it, and is a frame behind. See respawn-cured.
frames: 5
actors:
  - {name: PC, class: PlayerController}
  - {name: Rig, tick: {depends_on: FirstHero}}
  - {name: FirstHero, class: Character, controller: PC}
events:
  - {frame: 2, do: destroy, target: FirstHero}
  - {by: "FirstHero:EndPlay", do: spawn, class: Character, name: Hero}
  - {by: "Hero_*:BeginPlay", do: possess, target: self, controller: PC}
expect:
  - {order: [PC, FirstHero.Movement, FirstHero, Rig], frame: 1}
  - {order: [PC, Hero_0.Movement, Hero_0], frame: 5}
  - {order: [Rig, Hero_0], frame: 5, allow_luck: true}
