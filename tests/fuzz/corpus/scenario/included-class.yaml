duration: 0.2
include: [b.yaml]
jitter: 0.2
hitches: {time: 50ms, length: 0.1}
engine: [4.27, 5.6]
variants: {a: {fps: 20}, b: }
actors: {name: A, class: B, components: {name: Mesh, remove: true}}
#FILE
classes: {B: {extends: Character, events: {time: 0.1, do: disable_tick, target: self, for: 20ms}}}
