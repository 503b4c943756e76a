description: |
  The cure for onrep-late: the subsystem does its work in OnWorldPreActorTick, which follows the
  OnRep functions and comes before every actor.
frames: 3
tickables:
  - {name: OnRep_Health, step: NetReceive, writes: health}
  - {name: HealthSubsystem, step: PreActorTick, reads: health, writes: health_bar}
actors:
  - {name: HUD, class: HUD, tick: {reads: health_bar}}
expect:
  - {order: [OnRep_Health, HealthSubsystem, HUD]}
