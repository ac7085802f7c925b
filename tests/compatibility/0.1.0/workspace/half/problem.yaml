title: Half
limits: { time: 10 }
comparison: float
tolerance: 0.1
