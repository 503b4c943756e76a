name: Market town
description: |
  Ten steady seconds of 200 actors. Folded, the golden file lists one frame and refers to it.
frames: 600
actors:
  - {name: Clock, tick: true}
  - {name: Crowd, tick: {depends_on: Clock}}
  - {name: Villager, count: 150, tick: {depends_on: Crowd}}
  - {name: Stall, count: 47, tick: {group: PostPhysics}}
  - {name: Camera, tick: {group: PostUpdateWork}}
expect:
  - {order: [Clock, Crowd, Villager_*, Stall_*, Camera]}
  - {tick: "*", count: 120000}
record: {detail: folded}
