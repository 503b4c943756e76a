name: Convoy
description: |
  Trucks tow trailers that carry turrets, and each link must move after the one that carries it.
  The player boards in frame 3, which adds a link; an ambush destroys the lead truck in frame 5.
frames: 6
actors:
  - {name: Turret, count: 3, tick: {depends_on: "Trailer_#"}}
  - {name: Trailer, count: 3, tick: {depends_on: "Truck_#"}}
  - name: Truck
    count: 3
    tick: {depends_on: Route}
    components:
      - {name: Wheels, tick: {group: PostPhysics}}
      - {name: Dust, tick: {depends_on: self.Wheels, on_dedicated_server: false}}
  - {name: Player, tick: true}
  - {name: Route, tick: true}
  - {name: Ambush, tick: {group: PostPhysics, start_enabled: false}}
  - {name: Wreck, placed: false, tick: true}
  - {name: Camera, tick: {group: PostUpdateWork}}
events:
  - {frame: 3, do: add_dependency, target: Player, depends_on: Trailer_1}
  - {frame: 5, do: enable_tick, target: Ambush}
  - {frame: 5, by: Ambush, do: destroy, target: [Truck_0, self]}
  - {frame: 5, by: Ambush, do: spawn, target: Wreck}
expect:
  - {order: [Route, Truck_1, Trailer_1, Turret_1, Camera]}
  - {order: [Player, Trailer_1], frame: 2, allow_luck: true}
  - {order: [Trailer_1, Player], frame: 3}
  - {tick: Truck_*.Dust, group: PostPhysics}
  - {tick: Wreck, frame: 5, group: PostUpdateWork}
  - {actors: Truck_*, alive: 2}
