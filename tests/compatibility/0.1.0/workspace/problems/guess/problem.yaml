title: Guess
limits: { time: 10 }
