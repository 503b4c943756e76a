description: |
  A possessed character with a weapon and a camera boom. No `depends_on` is written for the chain
  from controller to movement to mesh to weapon: the engine supplies it. The reticule reads
  the camera, so it must be in PostUpdateWork; the name plate in PostPhysics is a frame behind.
frames: 3
physics: true
camera_managers: [{name: PlayerCamera}]
tickables: [{name: QuestSubsystem}]
actors:
  - name: Hero
    class: Character
    controller: PlayerController
    components: [{name: Boom, class: SpringArmComponent, attach_to: Capsule}]
  - name: Rifle
    components: [{name: Mesh, class: SkeletalMeshComponent, attach_to: Hero.Mesh}]
  - {name: PlayerController, class: PlayerController}
  - {name: NamePlate, tick: {group: PostPhysics}}
  - {name: Reticule, tick: {group: PostUpdateWork}}
events:
  # Standing on a simulated platform turns on the movement's second tick.
  - {frame: 3, do: enable_tick, target: "Hero.Movement:PostPhysics"}
expect:
  - {order: [PlayerController, Hero.Movement, Hero.Mesh, Rifle.Mesh]}
  - {order: [Hero.Movement, Hero, "World:StartPhysics", "World:EndPhysics", Hero.Boom]}
  - {order: [Hero.Boom, QuestSubsystem, PlayerCamera, Reticule]}
  - {order: [NamePlate, PlayerCamera]}
  - {tick: "Hero.Movement:PostPhysics", frames: [3]}
