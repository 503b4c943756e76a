description: |
  The cure for jitter: Camera depends on what it reads, and not only on something that does.
frames: 6
fps: 60
actors:
  - {name: Camera, tick: {depends_on: [Director, Car], reads: Car.location}}
  - {name: Director, tick: {interval: 0.045, depends_on: Car}}
  - {name: Car, tick: {group: PostPhysics, writes: self.location}}
expect:
  - {order: [Car, Camera]}
