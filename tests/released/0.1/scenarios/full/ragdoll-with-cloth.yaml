description: |
  A ragdoll's cloth waits for the simulated pose, which drags it from PrePhysics to PostPhysics
  (T10). The banner has no ragdoll, so its cloth starts in PrePhysics. The barrel and the
  asynchronous scene show two ticks of early UE4.
frames: 2
physics: true
async_scene: true
actors:
  - name: Knight
    components:
      - {name: Mesh, kind: skeletal_mesh, simulate_physics: true, cloth: true}
  - name: Banner
    components:
      - {name: Mesh, kind: skeletal_mesh, cloth: true}
  - name: Barrel
    components:
      - {name: Body, kind: primitive, post_physics_tick: true}
expect:
  - order:
      [Knight.Mesh, "World:StartPhysics", "World:EndPhysics", "Knight.Mesh:EndPhysics", "Knight.Mesh:Cloth"]
  - {tick: "Knight.Mesh:Cloth", group: PostPhysics}
  - {tick: "Banner.Mesh:Cloth", group: PrePhysics}
  - {order: ["World:EndPhysics", "World:StartAsyncSimulation", "Barrel.Body:PostPhysics"]}
