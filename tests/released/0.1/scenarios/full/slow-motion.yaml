description: |
  Global dilation slows everything from the next frame on (T1). An actor's own dilation scales only
  the dt that it is handed (T5), so the hero keeps his speed but his cooldowns do not.
frames: 4
delta: 0.2
actors:
  - name: Hero
    tick: true
    components:
      - {name: Radar, tick: {interval: 0.39}}
  - {name: Enemy, tick: true}
events:
  - {frame: 1, by: Hero, do: set_time_dilation, value: 0.25}
  - {frame: 2, do: set_time_dilation, target: Hero, value: 4}
expect:
  - {tick: Enemy, frame: 1, dt: 0.2}
  - {tick: Enemy, frame: 2, dt: 0.05}
  - {tick: Hero, frame: 2, dt: 0.2}
  - {tick: Hero.Radar, frames: [1]}
