frames：1
fps: 30
