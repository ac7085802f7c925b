title: Split
limits: { time: 10 }
