description: |
  The fault: Camera reaches Car only through Director, which cools. While it does the chain is
  broken, so the camera lags on some frames and not on others. See jitter-cured.
frames: 6
fps: 60
actors:
  - {name: Camera, tick: {depends_on: Director, reads: Car.location}}
  - {name: Director, tick: {interval: 0.045, depends_on: Car}}
  - {name: Car, tick: {group: PostPhysics, writes: self.location}}
expect:
  - {order: [Car, Camera], frame: 1}
  - {order: [Camera, Car], frame: 2}
  - {finding: stale-read, names: Camera}
