description: |
  The fault: a character waits for the lift that it stands on, but only for the parts that tick no
  later than its own movement. This lift moves in PostPhysics, so the hero's feet lag a frame behind.
frames: 3
actors:
  - name: Hero
    class: Character
    base: Lift.Deck
    components: [{name: Movement, tick: {reads: Lift.height}}]
  - name: Lift
    components:
      - {name: Deck, class: StaticMeshComponent}
      - name: Ride
        timeline: {length: 4s, loop: true, autoplay: true}
        tick: {group: PostPhysics, writes: self.height}
expect:
  - {order: [Hero.Movement, Lift.Ride]}
  - {finding: stale-read}
