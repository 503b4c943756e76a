description: |
  A possessed character with a weapon and a camera boom. No `depends_on` is written for the chain
  from controller to movement to mesh to weapon: the engine supplies it (T10). The reticule reads
  the camera, so it must be in PostUpdateWork; the name plate in PostPhysics is a frame behind (T5).
frames: 3
physics: true
camera_managers: [{name: PlayerCamera}]
tickables: [{name: QuestSubsystem}]
actors:
  - name: Hero
    tick: true
    controller: PlayerController
    components:
      - {name: Capsule, kind: primitive}
      - {name: Mesh, kind: skeletal_mesh, attach_to: Capsule}
      - {name: Move, kind: character_movement}
      - {name: Boom, attach_to: Capsule, tick: {group: PostPhysics}}
  - name: Rifle
    components:
      - {name: Mesh, kind: skeletal_mesh, attach_to: Hero.Mesh}
  - {name: PlayerController, tick: true}
  - {name: NamePlate, tick: {group: PostPhysics}}
  - {name: Reticule, tick: {group: PostUpdateWork}}
events:
  # Standing on a simulated platform turns on the movement's second tick.
  - {frame: 3, do: enable_tick, target: "Hero.Move:PostPhysics"}
expect:
  - {order: [PlayerController, Hero.Move, Hero.Mesh, Rifle.Mesh]}
  - {order: [Hero.Move, Hero, "World:StartPhysics", "World:EndPhysics", Hero.Boom]}
  - {order: [Hero.Boom, QuestSubsystem, PlayerCamera, Reticule]}
  - {order: [NamePlate, PlayerCamera]}
  - {tick: "Hero.Move:PostPhysics", frames: [3]}
record: {detail: digest}
