# Written by 'ticksim scan' from the game's C++, and replaced by the next scan.
# To add reads, writes or anything else, include this file and extend its classes.
classes:

  AEliteRanger:  # Ranger.h
    extends: ARanger
    tick: {can_ever_tick: true}
    components:
      - {name: Aim, tick: {interval: 0.05}}

  ALantern:  # Ranger.h
    # Warning (Ranger.h:52): ALantern overrides Tick but can never tick, since PrimaryActorTick.bCanEverTick is false
    extends: AActor
    tick: {can_ever_tick: false}

  ARanger:  # Ranger.h
    # Unresolved (Ranger.cpp:21): a computed value: PrimaryActorTick.TickInterval = GetDefault<UGameSettings>()->ThinkInterval
    # Editor-only, left out (Ranger.cpp:33): PrimaryActorTick.bTickEvenWhenPaused = true
    # Unresolved (Ranger.cpp:45): in ARanger::Grab: Thing->AddTickPrerequisiteComponent(Aim)
    extends: ACharacter
    tick: {can_ever_tick: true}
    components:
      - {name: Movement, class: UCharacterMovementComponent}
      - {name: Mesh, tick: {depends_on: [self]}}
      - {name: Boom, class: USpringArmComponent, attach_to: Mesh}
      - {name: Aim, class: UAimComponent, tick: {depends_on: [self.Boom]}}

  UAimComponent:  # Ranger.h
    extends: UActorComponent
    tick: {can_ever_tick: true, group: PostPhysics, depends_on: [self]}
