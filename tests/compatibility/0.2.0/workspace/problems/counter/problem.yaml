call: Counter
tolerance: 1e-6
limits: { time: 10 }
