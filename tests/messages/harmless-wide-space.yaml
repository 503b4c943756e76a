frames: 1
name: 森　の木、一
actors:
  - name: A
    tick: true
   placed: false
