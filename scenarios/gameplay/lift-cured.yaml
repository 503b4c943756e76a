description: |
  The cure for lift.yaml: leave the Timeline in PrePhysics. The character's movement then waits for
  it, with no dependency written.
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
        tick: {writes: self.height}
expect:
  - {order: [Lift.Ride, Hero.Movement]}
