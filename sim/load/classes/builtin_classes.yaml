# The engine's own classes, with the tick settings that their constructors give them.
# A class that never ticks says nothing of its tick, so that `tick: {interval: 1}` on top of it ticks.
# Names have no A or U here. Every class comes after its base.
classes:
  Actor: {}
  Info: {extends: Actor}
  GameModeBase: {extends: Info}
  GameMode: {extends: GameModeBase, tick: true}
  GameStateBase: {extends: Info}
  PlayerState: {extends: Info}
  HUD: {extends: Actor, tick: {can_ever_tick: true, group: DuringPhysics}}
  Controller: {extends: Actor, tick: true}
  AIController: {extends: Controller}
  PlayerController: {extends: Controller, tick: {when_paused: true}}
  Pawn: {extends: Actor, tick: true}
  Character:
    extends: Pawn
    components:
      - {name: Capsule, class: CapsuleComponent}
      - {name: Movement, class: CharacterMovementComponent, moves: Capsule}
      - {name: Mesh, class: SkeletalMeshComponent, attach_to: Capsule}

  # A component's group is DuringPhysics unless it says otherwise, or has a kind.
  ActorComponent: {}
  SceneComponent: {extends: ActorComponent}
  AudioComponent: {extends: SceneComponent}
  CameraComponent: {extends: SceneComponent}
  SpringArmComponent:
    extends: SceneComponent
    auto_activate: true
    tick: {can_ever_tick: true, group: PostPhysics}

  PrimitiveComponent: {extends: SceneComponent}
  CapsuleComponent: {extends: PrimitiveComponent}
  StaticMeshComponent: {extends: PrimitiveComponent}
  InstancedStaticMeshComponent: {extends: StaticMeshComponent}
  HierarchicalInstancedStaticMeshComponent:
    extends: InstancedStaticMeshComponent
    instances: {hierarchical: true}
  FoliageInstancedStaticMeshComponent: {extends: HierarchicalInstancedStaticMeshComponent}
  SkeletalMeshComponent: {extends: PrimitiveComponent, kind: skeletal_mesh}
  WidgetComponent: {extends: PrimitiveComponent, tick: true}
  CableComponent: {extends: PrimitiveComponent, tick: true}
  ParticleSystemComponent:
    extends: PrimitiveComponent
    tick: {can_ever_tick: true, on_dedicated_server: false}

  MovementComponent: {extends: ActorComponent, kind: movement}
  ProjectileMovementComponent: {extends: MovementComponent}
  RotatingMovementComponent: {extends: MovementComponent}
  PawnMovementComponent: {extends: MovementComponent}
  FloatingPawnMovement: {extends: PawnMovementComponent}
  CharacterMovementComponent: {extends: PawnMovementComponent, kind: character_movement}

  TimelineComponent:
    extends: ActorComponent
    tick: {can_ever_tick: true, group: PrePhysics, start_enabled: false}
  PhysicsHandleComponent: {extends: ActorComponent, tick: {can_ever_tick: true, group: PrePhysics}}
  AbilitySystemComponent: {extends: ActorComponent, tick: true}
  BehaviorTreeComponent: {extends: ActorComponent, tick: true}
  PathFollowingComponent: {extends: ActorComponent, tick: true}
