limits: { time: 10 }
