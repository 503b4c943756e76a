description: |
  A dependency drags a tick into its prerequisite's group. Aim asked for PrePhysics and runs
  after physics, so whatever it moves is simulated a frame late. Only a tick that asks for
  EndPhysics gets it, so Echo moves on to PostPhysics.
frames: 1
actors:
  - {name: Aim, tick: {group: PrePhysics, depends_on: Target}}
  - {name: Target, tick: {group: PostPhysics}}
  - {name: Echo, tick: {depends_on: Solver}}
  - {name: Solver, tick: {group: EndPhysics}}
expect:
  - {tick: Aim, frame: 1, group: PostPhysics}
  - {tick: Echo, frame: 1, group: PostPhysics}
  - {order: [Target, Aim]}
