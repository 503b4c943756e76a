description: |
  The cure for weapon-pickup: the pickup also makes the rifle's own tick wait for the hero's mesh.
frames: 3
actors:
  - {name: Rifle, tick: {reads: Hero.hand}, components: [{name: Mesh, class: SkeletalMeshComponent}]}
  - {name: Hero, class: Character, components: [{name: Mesh, tick: {writes: self.hand}}]}
events:
  - {frame: 1, do: attach, target: Rifle.Mesh, parent: Hero.Mesh}
  - {frame: 1, do: AddTickPrerequisiteComponent, target: Rifle, depends_on: Hero.Mesh}
expect:
  - {order: [Hero.Mesh, Rifle.Mesh]}
  - {order: [Hero.Mesh, Rifle]}
