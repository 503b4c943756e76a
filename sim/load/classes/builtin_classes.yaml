# The engine's own classes, with the tick settings that their constructors give them.
# A class that never ticks says nothing of its tick, so that `tick: {interval: 1}` on top of it ticks.
# Names have no A or U here. Every class comes after its base.
classes:
  Actor: {}
  Info: {extends: Actor}
  GameModeBase: {extends: Info}
  GameMode: {extends: GameModeBase, tick: true}
  GameStateBase: {extends: Info}
  GameState: {extends: GameStateBase}
  PlayerState: {extends: Info}
  WorldSettings: {extends: Info}
  HUD: {extends: Actor, tick: {can_ever_tick: true, group: DuringPhysics}}
  Controller: {extends: Actor, tick: true}
  AIController:
    extends: Controller
    components: [{name: PathFollowingComponent, class: PathFollowingComponent}]
  PlayerController: {extends: Controller, tick: {when_paused: true}}
  Pawn: {extends: Actor, tick: true}
  Character:
    extends: Pawn
    components:
      - {name: Capsule, class: CapsuleComponent}
      - {name: Movement, class: CharacterMovementComponent, moves: Capsule}
      - {name: Mesh, class: SkeletalMeshComponent, attach_to: Capsule}
  DefaultPawn:
    extends: Pawn
    components:
      - {name: CollisionComponent0, class: SphereComponent}
      - {name: MovementComponent0, class: FloatingPawnMovement, moves: CollisionComponent0}
  SpectatorPawn: {extends: DefaultPawn}
  WheeledVehiclePawn:
    extends: Pawn
    components:
      - {name: VehicleMesh, class: SkeletalMeshComponent}
      - {name: VehicleMovementComp, class: PawnMovementComponent}
  SkeletalMeshActor:
    extends: Actor
    components: [{name: SkeletalMeshComponent0, class: SkeletalMeshComponent}]
  PlayerCameraManager: {extends: Actor}
  LevelScriptActor: {extends: Actor}
  StaticMeshActor: {extends: Actor}
  PlayerStart: {extends: Actor}
  Volume: {extends: Actor}
  TriggerBase: {extends: Actor}
  Light: {extends: Actor}
  BlockingVolume: {extends: Volume}
  TriggerVolume: {extends: Volume}
  PhysicsVolume: {extends: Volume}
  PostProcessVolume: {extends: Volume}
  AudioVolume: {extends: Volume}
  NavMeshBoundsVolume: {extends: Volume}
  NavModifierVolume: {extends: Volume}
  LightmassImportanceVolume: {extends: Volume}
  CullDistanceVolume: {extends: Volume}
  LevelStreamingVolume: {extends: Volume}
  CameraBlockingVolume: {extends: Volume}
  KillZVolume: {extends: PhysicsVolume}
  PainCausingVolume: {extends: PhysicsVolume}
  TriggerBox: {extends: TriggerBase}
  TriggerSphere: {extends: TriggerBase}
  TriggerCapsule: {extends: TriggerBase}
  DirectionalLight: {extends: Light}
  PointLight: {extends: Light}
  SpotLight: {extends: Light}
  RectLight: {extends: Light}
  SkyLight: {extends: Info}

  # Those of the Modular Gameplay Actors plugin.
  ModularPawn: {extends: Pawn}
  ModularCharacter: {extends: Character}
  ModularAIController: {extends: AIController}
  ModularPlayerController: {extends: PlayerController}
  ModularPlayerState: {extends: PlayerState}
  ModularGameModeBase: {extends: GameModeBase}
  ModularGameMode: {extends: GameMode}
  ModularGameStateBase: {extends: GameStateBase}
  ModularGameState: {extends: GameState}

  # A component's group is DuringPhysics unless it says otherwise, or has a kind.
  ActorComponent: {}
  SceneComponent: {extends: ActorComponent}
  BlackboardComponent: {extends: ActorComponent}
  AIPerceptionComponent: {extends: ActorComponent}
  AudioComponent: {extends: SceneComponent}
  CameraComponent: {extends: SceneComponent}
  DecalComponent: {extends: SceneComponent}
  ChildActorComponent: {extends: SceneComponent}
  LightComponent: {extends: SceneComponent}
  SkyLightComponent: {extends: SceneComponent}
  DirectionalLightComponent: {extends: LightComponent}
  PointLightComponent: {extends: LightComponent}
  SpotLightComponent: {extends: LightComponent}
  RectLightComponent: {extends: LightComponent}
  SceneCaptureComponent2D: {extends: SceneComponent, auto_activate: true, tick: true}
  RadialForceComponent:
    extends: SceneComponent
    auto_activate: true
    tick: {can_ever_tick: true, group: PrePhysics}
  SpringArmComponent:
    extends: SceneComponent
    auto_activate: true
    tick: {can_ever_tick: true, group: PostPhysics}

  PrimitiveComponent: {extends: SceneComponent}
  CapsuleComponent: {extends: PrimitiveComponent}
  BoxComponent: {extends: PrimitiveComponent}
  SphereComponent: {extends: PrimitiveComponent}
  SplineComponent: {extends: PrimitiveComponent}
  ArrowComponent: {extends: PrimitiveComponent}
  TextRenderComponent: {extends: PrimitiveComponent}
  StaticMeshComponent: {extends: PrimitiveComponent}
  InstancedStaticMeshComponent: {extends: StaticMeshComponent}
  HierarchicalInstancedStaticMeshComponent:
    extends: InstancedStaticMeshComponent
    instances: {hierarchical: true}
  FoliageInstancedStaticMeshComponent: {extends: HierarchicalInstancedStaticMeshComponent}
  SkeletalMeshComponent: {extends: PrimitiveComponent, kind: skeletal_mesh}
  SkinnedMeshComponent:
    extends: PrimitiveComponent
    auto_activate: true
    tick: {can_ever_tick: true, group: PrePhysics}
  PoseableMeshComponent: {extends: SkinnedMeshComponent}
  MotionControllerComponent:
    extends: PrimitiveComponent
    auto_activate: true
    tick: {can_ever_tick: true, group: PrePhysics, when_paused: true}
  WidgetComponent: {extends: PrimitiveComponent, tick: true}
  CableComponent: {extends: PrimitiveComponent, tick: true}
  ParticleSystemComponent:
    extends: PrimitiveComponent
    auto_activate: true
    tick: {can_ever_tick: true, on_dedicated_server: false}
  NiagaraComponent:
    extends: PrimitiveComponent
    tick:
      can_ever_tick: true
      group: PrePhysics
      end_group: LastDemotable
      start_enabled: false
      on_dedicated_server: false

  MovementComponent: {extends: ActorComponent, kind: movement}
  ProjectileMovementComponent: {extends: MovementComponent}
  RotatingMovementComponent: {extends: MovementComponent}
  InterpToMovementComponent: {extends: MovementComponent}
  PawnMovementComponent: {extends: MovementComponent}
  FloatingPawnMovement: {extends: PawnMovementComponent}
  CharacterMovementComponent: {extends: PawnMovementComponent, kind: character_movement}

  TimelineComponent: {extends: ActorComponent} # It ticks as one with `timeline` does.
  PhysicsHandleComponent: {extends: ActorComponent, tick: {can_ever_tick: true, group: PrePhysics}}
  PhysicalAnimationComponent:
    extends: ActorComponent
    tick: {can_ever_tick: true, group: PrePhysics, when_paused: true}
  AbilitySystemComponent: {extends: ActorComponent, tick: true}
  BehaviorTreeComponent: {extends: ActorComponent, tick: true}
  PathFollowingComponent: {extends: ActorComponent, tick: {can_ever_tick: true, start_enabled: false}}
