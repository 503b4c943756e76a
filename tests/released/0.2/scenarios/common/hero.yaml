description: The hero whom the three hero-… levels share. A change here shows in each of their golden files.
classes:
  Hero:
    extends: Character
    components:
      - {name: Boom, class: SpringArmComponent, attach_to: Capsule}
      - {name: Sword, attach_to: Mesh, tick: {group: PrePhysics}}
    timers: [{name: Heal, rate: 1.1s, loop: true}]
