description: |
  An actor spawned inside a tick first ticks in the next group of the same frame, whichever group
  it asked for. From the next frame it is in its own. A destroyed one loses its turn.
frames: 3
actors:
  - {name: Gun, tick: true}
  - {name: Bullet, placed: false, tick: true}
  - {name: Target, tick: {group: PostPhysics}}
events:
  - {frame: 1, by: Gun, do: spawn, target: Bullet}
  - {frame: 2, by: Bullet, do: destroy, target: [Target, self]}
expect:
  - {tick: Bullet, frame: 1, group: DuringPhysics}
  - {tick: Bullet, frame: 2, group: PrePhysics}
  - {order: [Gun, Bullet], frame: 1}
  - {tick: Target, frames: [1]}
  - {actors: "*", alive: 1}
