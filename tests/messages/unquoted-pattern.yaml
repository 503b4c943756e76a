frames: 1
actors: [{name: A, components: [{name: Mesh}]}]
expect:
  - {tick: *.Mesh, count: 0}
