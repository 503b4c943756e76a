description: |
  The cure for respawn: each new hero makes the camera rig wait for it, in its BeginPlay.
frames: 5
actors:
  - {name: PC, class: PlayerController}
  - {name: Rig, tick: {depends_on: FirstHero}}
  - {name: FirstHero, class: Character, controller: PC}
events:
  - {frame: 2, do: destroy, target: FirstHero}
  - {by: "FirstHero:EndPlay", do: spawn, class: Character, name: Hero}
  - {by: "Hero_*:BeginPlay", do: possess, target: self, controller: PC}
  - {by: "Hero_*:BeginPlay", do: add_dependency, target: Rig, depends_on: self}
expect:
  - {order: [PC, Hero_0.Movement, Hero_0, Rig], frame: 5}
